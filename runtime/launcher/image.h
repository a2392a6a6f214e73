// A linked program, read from its file.
#ifndef CGPU_LAUNCHER_IMAGE_H
#define CGPU_LAUNCHER_IMAGE_H

#include <elf.h>
#include <stddef.h>

enum image_kind { IMAGE_PTX, IMAGE_CUBIN, IMAGE_AMD, IMAGE_HOST };

struct image {
  const char *path;
  enum image_kind kind;
  char *bytes; // With a zero byte after the last.
  size_t size;
};

// The drivers take an image without its size, so this checks that an ELF file is all there.
struct image read_image(const char *path);
struct image copy_image(const char *name, const char *bytes, size_t size);

// The `size` bytes at `offset`, whose address must be a multiple of `alignment`.
void *image_range(const struct image *image, uint64_t offset, uint64_t size, size_t alignment);

const Elf64_Ehdr *image_header(const struct image *image);
const Elf64_Shdr *image_section(const struct image *image, size_t index);
// The first section of a type, or NULL.
const Elf64_Shdr *image_find_section(const struct image *image, uint32_t type);

// What follows `.target` in PTX text, or NULL.
const char *image_ptx_target(const struct image *image);

// The bytes that the variables of all functions take on the stack. It is 0 unless the image is PTX.
size_t image_ptx_frames(const struct image *image);

// The cubin that may follow PTX text and its zero byte. Its size is 0 if there is none.
struct image image_machine_code(const struct image *image);

_Noreturn void fail_without_entry_point(const struct image *image, const char *name);

#endif
