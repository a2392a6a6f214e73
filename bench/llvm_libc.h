// Declares, for CUDA, the functions that the benchmarks take from LLVM libc.
#ifndef CGPU_BENCH_LLVM_LIBC_H
#define CGPU_BENCH_LLVM_LIBC_H

#include <cstddef>

extern "C" {
__device__ void *memchr(const void *, int, size_t);
__device__ int memcmp(const void *, const void *, size_t);
__device__ void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
__device__ int snprintf(char *, size_t, const char *, ...);
__device__ char *strchr(const char *, int);
__device__ int strcmp(const char *, const char *);
__device__ char *strcpy(char *, const char *);
__device__ size_t strlen(const char *);
__device__ int strncmp(const char *, const char *, size_t);
__device__ size_t strnlen(const char *, size_t);
__device__ char *strrchr(const char *, int);
__device__ double strtod(const char *, char **);
__device__ long strtol(const char *, char **, int);
}

#endif
