#define _GNU_SOURCE
#include "host_thread_locals.h"
#include <dlfcn.h>
#include <link.h>
#include <string.h>

// The ELF ABI's way to a thread's variables, which no header declares.
struct place {
  size_t module, offset;
};
void *__tls_get_addr(struct place *place);

static size_t module;
static const void *first_values;
// The rest, up to `size`, is zero.
static size_t first_values_size, size;

static int read_segment(struct dl_phdr_info *object, size_t info_size, void *unused) {
  (void)info_size;
  (void)unused;
  for (size_t index = 0; index < object->dlpi_phnum; index++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
    if (object->dlpi_tls_modid == module && segment->p_type == PT_TLS) {
      first_values = (const void *)(object->dlpi_addr + segment->p_vaddr);
      first_values_size = segment->p_filesz;
      size = segment->p_memsz;
    }
  }
  return 0;
}

void host_thread_locals_find(void *library) {
  if (dlinfo(library, RTLD_DI_TLS_MODID, &module) == 0)
    dl_iterate_phdr(read_segment, NULL);
}

void host_thread_locals_reset(void) {
  if (size == 0)
    return;
  char *variables = __tls_get_addr(&(struct place){module, 0});
  memcpy(variables, first_values, first_values_size);
  memset(variables + first_values_size, 0, size - first_values_size);
}
