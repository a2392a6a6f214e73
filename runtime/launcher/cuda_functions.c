// NVIDIA's linker builds no .init_array. LLVM instead emits a global for each constructor, named
// __init_array_object_<function>_<hash>_<priority>, that points to it; likewise for destructors.
#include "cuda.h"
#include "driver.h"
#include "outcome.h"
#include <stdlib.h>
#include <string.h>

struct global {
  char *name;
  unsigned long priority;
  uint64_t position; // In the image, to keep the order of functions with the same priority.
};

struct globals {
  struct global *items;
  size_t count;
};

static void add_global(struct globals *globals, const char *text, uint64_t position) {
  size_t length = strcspn(text, " \t\r\n=;");
  char *name = memcpy(allocate(length + 1), text, length);
  struct global *items = realloc(globals->items, (globals->count + 1) * sizeof *items);
  if (!items)
    fail(STATUS_ERROR, "cannot list the constructors; free some memory");
  items[globals->count++] =
      (struct global){name, strtoul(strrchr(name, '_') + 1, NULL, 10), position};
  globals->items = items;
}

// Only a definition has the name before "=": comments and debug information may name it too.
static void list_in_ptx(const struct image *image, const char *prefix, struct globals *globals) {
  for (const char *name = strstr(image->bytes, prefix); name; name = strstr(name + 1, prefix)) {
    const char *after = name + strcspn(name, " \t\r\n=;");
    if (after[strspn(after, " \t")] == '=')
      add_global(globals, name, (uint64_t)(name - image->bytes));
  }
}

static void list_in_cubin(const struct image *image, const char *prefix, struct globals *globals) {
  const Elf64_Shdr *table = image_find_section(image, SHT_SYMTAB);
  if (!table)
    return;
  const Elf64_Sym *symbols =
      image_range(image, table->sh_offset, table->sh_size, _Alignof(Elf64_Sym));
  uint64_t names = image_section(image, table->sh_link)->sh_offset;
  for (size_t index = 0; index < table->sh_size / sizeof *symbols; index++) {
    const char *name = image_range(image, names + symbols[index].st_name, 1, 1);
    if (strncmp(name, prefix, strlen(prefix)) == 0)
      add_global(globals, name, symbols[index].st_value);
  }
}

static int compare_globals(const void *left_item, const void *right_item) {
  const struct global *left = left_item;
  const struct global *right = right_item;
  if (left->priority != right->priority)
    return left->priority < right->priority ? -1 : 1;
  return (left->position > right->position) - (left->position < right->position);
}

struct cgpu_function_list cuda_find_functions(const struct target *target, const char *prefix) {
  struct globals globals = {0};
  if (driver.image->kind == IMAGE_PTX)
    list_in_ptx(driver.image, prefix, &globals);
  else
    list_in_cubin(driver.image, prefix, &globals);
  if (globals.count == 0)
    return (struct cgpu_function_list){0};
  qsort(globals.items, globals.count, sizeof *globals.items, compare_globals);

  int (*get_global)(uint64_t *address, size_t *size, void *module, const char *name);
  BIND(get_global, "cuModuleGetGlobal_v2");
  uint64_t list = target->allocate(globals.count * sizeof(uint64_t));
  for (size_t index = 0; index < globals.count; index++) {
    uint64_t address, function;
    driver_check(get_global(&address, NULL, driver.module, globals.items[index].name),
                 "find a constructor or destructor");
    target->copy_out(&function, address, sizeof function);
    target->copy_in(list + index * sizeof function, &function, sizeof function);
    free(globals.items[index].name);
  }
  free(globals.items);
  return (struct cgpu_function_list){list, globals.count};
}
