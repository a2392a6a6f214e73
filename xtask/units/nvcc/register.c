// The host object that carries a library to nvlink, and to the driver.
//
// nvlink reads the code for every processor from a section that the host's linker then leaves out.
// A program keeps one copy of the PTX, for a GPU that it has no machine code for: the driver then
// compiles the PTX of all objects, and links it again.
#include <stddef.h>
#include <stdint.h>

// The empty lists say that no host code names a kernel or a variable of ours. If one object lacks
// them, nvlink keeps every kernel of the program, launched or not.
__asm__(".pushsection __nv_relfatbin, \"e\"\n"
        ".balign 8\n"
        ".incbin \"all.fatbin\"\n"
        ".popsection\n"
        ".irp list, KI, KE, DI, DE, CI, CE\n"
        ".pushsection .nvHR\\list, \"a\"\n"
        ".byte 0\n"
        ".popsection\n"
        ".endr\n"
        ".pushsection .rodata\n"
        ".balign 8\n"
        "__cgpu_ptx_entry: .incbin \"ptx.entry\"\n"
        ".popsection");

enum { FAT_BINARY_MAGIC = 0xba55ed50, KIND_PTX = 1, MOST_TARGETS = 32 };

struct fat_binary {
  uint32_t magic;
  uint16_t version;
  uint16_t header_size;
  uint64_t entries_size;
};

// The start of an entry's header.
struct entry {
  uint16_t kind;
  uint16_t version;
  uint32_t header_size;
  uint64_t content_size;
  uint64_t unused;
  uint16_t ptx_minor;
  uint16_t ptx_major;
  uint32_t processor;
};

struct fat_binary_wrapper {
  int32_t magic;
  int32_t version;
  const void *fat_binary;
  const void *unused;
};

#define HIDDEN __attribute__((visibility("hidden")))

// Of ENTRY_SIZE bytes. Its `.version` and `.target` lines are the TARGET_SIZE bytes at TARGET_AT.
HIDDEN extern const struct entry __cgpu_ptx_entry;

// The host's linker puts these around the fat binaries of the program's own objects.
HIDDEN __attribute__((weak)) extern const char __start___nv_relfatbin[], __stop___nv_relfatbin[];

// Pages that are never written take no memory.
static struct {
  struct fat_binary header;
  union {
    struct entry header;
    char bytes[ENTRY_SIZE];
  } entries[MOST_TARGETS];
} for_the_driver;
static size_t target_count;

#define QUOTE(name) #name
#define TEXT(macro) QUOTE(macro)
#define PASTE(start, end) start##end
#define JOIN(start, macro) PASTE(start, macro)

// nvlink makes the two names that follow from this one.
__attribute__((section("__nv_module_id"), used)) static const char module_name[] = TEXT(MODULE);
#define WRAPPER JOIN(__fatbinwrap, MODULE)
#define REGISTER JOIN(__cudaRegisterLinkedBinary, MODULE)

__attribute__((section(".nvFatBinSegment"))) struct fat_binary_wrapper WRAPPER = {
    .magic = 0x466243b1, .version = 1, .fat_binary = &for_the_driver};

void REGISTER(void (*register_kernels)(void *), void *wrapper, const void *name,
              void (*keep_alive)(void *));

static char *write_number(char *to, uint32_t number) {
  uint32_t power = 1;
  while (number / power >= 10)
    power *= 10;
  for (; power > 0; power /= 10)
    *to++ = (char)('0' + number / power % 10);
  return to;
}

static char *write_field(char *to, const char *name, uint32_t number) {
  while (*name)
    *to++ = *name++;
  return write_number(to, number);
}

// Adds a copy of the PTX with the target and the version of `model`.
static void add_target(const struct entry *model) {
  for (size_t index = 0; index < target_count; index++)
    if (for_the_driver.entries[index].header.processor == model->processor)
      return;
  if (target_count == MOST_TARGETS)
    return;
  struct entry *entry = &for_the_driver.entries[target_count++].header;
  __builtin_memcpy(entry, &__cgpu_ptx_entry, ENTRY_SIZE);
  entry->ptx_minor = model->ptx_minor;
  entry->ptx_major = model->ptx_major;
  entry->processor = model->processor;
  char *text = (char *)entry + TARGET_AT;
  __builtin_memset(text, ' ', TARGET_SIZE);
  text = write_field(text, ".version ", model->ptx_major);
  text = write_field(text, ".", model->ptx_minor);
  write_field(text, "\n.target sm_", model->processor);
}

static void add_targets_of(const char *entries, const char *end) {
  while (entries < end) {
    const struct entry *entry = (const struct entry *)entries;
    if (entry->kind == KIND_PTX)
      add_target(entry);
    entries += entry->header_size + entry->content_size;
  }
}

// A linked image reports the oldest target of its parts as `ptxVersion`, by which CUB and others
// choose how to launch their kernels. So the library takes on every target of the program's PTX.
static void follow_the_program(void) {
  for (const char *next = __start___nv_relfatbin; next < __stop___nv_relfatbin;) {
    const struct fat_binary *found = (const struct fat_binary *)next;
    if (found->magic != FAT_BINARY_MAGIC) {
      next += sizeof(uint64_t);
      continue;
    }
    const char *entries = next + found->header_size;
    next = entries + found->entries_size;
    add_targets_of(entries, next);
  }
  if (target_count == 0)
    add_target(&__cgpu_ptx_entry);
  for_the_driver.header = (struct fat_binary){FAT_BINARY_MAGIC, 1, sizeof(struct fat_binary),
                                              target_count * ENTRY_SIZE};
}

static void do_nothing(void *unused) {
  (void)unused;
}

// The code that nvlink generates loads a program's device code once every object that it linked has
// reported in.
__attribute__((constructor)) static void report_in(void) {
  follow_the_program();
  REGISTER(do_nothing, &WRAPPER, module_name, do_nothing);
}
