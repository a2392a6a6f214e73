// A module's kernels, on the library's form for the host. test_services.py calls them as a GPU
// would.
#include <cgpu.h>
#include <stdio.h>

void __cgpu_attach_kernel(void *channel, int *result) {
  *result = cgpu_attach(channel);
}

void count(long lines) {
  for (long line = 0; line < lines; line++)
    printf("line %ld\n", line);
}

// It stays open, for the server to flush and close.
static FILE *file;

void save(const char *path, int *is_open) {
  file = fopen(path, "w");
  *is_open = file && fputs("saved", file) >= 0;
}
