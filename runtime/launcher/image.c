#include "image.h"
#include "outcome.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static _Noreturn void fail_as_damaged(const struct image *image) {
  fail(STATUS_ERROR, "%s is cut short or damaged; link it again", image->path);
}

void fail_without_entry_point(const struct image *image, const char *name) {
  fail(STATUS_ERROR, "%s has no entry point %s; link it with cgpu's crt1.o", image->path, name);
}

void *image_range(const struct image *image, uint64_t offset, uint64_t size, size_t alignment) {
  if (offset > image->size || size > image->size - offset || offset % alignment != 0)
    fail_as_damaged(image);
  return image->bytes + offset;
}

const Elf64_Ehdr *image_header(const struct image *image) {
  return image_range(image, 0, sizeof(Elf64_Ehdr), _Alignof(Elf64_Ehdr));
}

const Elf64_Shdr *image_section(const struct image *image, size_t index) {
  const Elf64_Ehdr *header = image_header(image);
  if (index >= header->e_shnum)
    fail_as_damaged(image);
  const Elf64_Shdr *sections = image_range(
      image, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), _Alignof(Elf64_Shdr));
  return &sections[index];
}

const Elf64_Shdr *image_find_section(const struct image *image, uint32_t type) {
  for (size_t index = 0; index < image_header(image)->e_shnum; index++)
    if (image_section(image, index)->sh_type == type)
      return image_section(image, index);
  return NULL;
}

const char *image_ptx_target(const struct image *image) {
  static const char directive[] = ".target";
  for (const char *line = image->bytes; *line; line += strcspn(line, "\n")) {
    line += strspn(line, " \t\r\n");
    if (strncmp(line, directive, strlen(directive)) == 0) {
      line += strlen(directive);
      line += strspn(line, " \t");
      return strncmp(line, "sm_", 3) == 0 ? line : NULL;
    }
  }
  return NULL;
}

size_t image_ptx_frames(const struct image *image) {
  static const char name[] = "__local_depot";
  size_t bytes = 0;
  for (const char *at = image->bytes; image->kind == IMAGE_PTX && (at = strstr(at, name));) {
    at += strlen(name);
    at += strspn(at, "0123456789");
    if (*at == '[')
      bytes += strtoul(at + 1, NULL, 10);
  }
  return bytes;
}

static void check_elf_extent(const struct image *image) {
  const Elf64_Ehdr *header = image_header(image);
  if (header->e_ident[EI_CLASS] != ELFCLASS64)
    fail(STATUS_ERROR, "%s is not a 64-bit image; build it for a 64-bit target", image->path);
  const Elf64_Phdr *segments = image_range(
      image, header->e_phoff, header->e_phnum * sizeof(Elf64_Phdr), _Alignof(Elf64_Phdr));
  for (size_t index = 0; index < header->e_phnum; index++)
    image_range(image, segments[index].p_offset, segments[index].p_filesz, 1);
  for (size_t index = 0; index < header->e_shnum; index++) {
    const Elf64_Shdr *section = image_section(image, index);
    if (section->sh_type != SHT_NOBITS && section->sh_type < SHT_LOPROC)
      image_range(image, section->sh_offset, section->sh_size, 1);
  }
}

static enum image_kind identify(const struct image *image) {
  if (strncmp(image->bytes, ELFMAG, SELFMAG) != 0) {
    if (!image_ptx_target(image))
      fail(STATUS_ERROR,
           "%s is not PTX, a cubin, an AMD code object or a host shared object; "
           "name a linked program",
           image->path);
    return IMAGE_PTX;
  }
  check_elf_extent(image);
  const Elf64_Ehdr *header = image_header(image);
  if (header->e_type == ET_REL)
    fail(STATUS_ERROR, "%s is an object file; link it with crt1.o and the library", image->path);
  if (header->e_machine == EM_CUDA)
    return IMAGE_CUBIN;
  return header->e_machine == EM_AMDGPU ? IMAGE_AMD : IMAGE_HOST;
}

struct image read_image(const char *path) {
  FILE *file = fopen(path, "rb");
  struct stat facts;
  if (!file || fstat(fileno(file), &facts) != 0)
    fail(STATUS_ERROR, "cannot open %s: %s; check the path", path, strerror(errno));
  if (!S_ISREG(facts.st_mode))
    fail(STATUS_ERROR, "%s is not a regular file; name a linked program", path);
  struct image image = {.path = path, .size = (size_t)facts.st_size};
  image.bytes = allocate(image.size + 1);
  if (fread(image.bytes, 1, image.size, file) != image.size)
    fail(STATUS_ERROR, "cannot read all of %s; check the file", path);
  (void)fclose(file);
  image.kind = identify(&image);
  return image;
}

struct image copy_image(const char *name, const char *bytes, size_t size) {
  struct image image = {.path = name, .size = size};
  image.bytes = memcpy(allocate(size + 1), bytes, size);
  image.kind = identify(&image);
  return image;
}

struct image image_machine_code(const struct image *image) {
  size_t start = strlen(image->bytes) + 1;
  if (image->kind != IMAGE_PTX || start >= image->size)
    return (struct image){0};
  return copy_image(image->path, image->bytes + start, image->size - start);
}
