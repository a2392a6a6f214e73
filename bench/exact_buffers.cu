// Calls the functions on allocations of exactly the bytes that they may touch, for
// compute-sanitizer to watch. Usage: PROGRAM copies|scans
#include <cstdio>
#include <cstring>

#include <cuda_runtime.h>

constexpr int THREADS = 160;

// The terminator of each is the last byte of its allocation.
struct Strings {
  char *first, *second;
  size_t length;
};

static __global__ void call_all(const Strings *all, bool scans, int *wrong) {
  auto [first, second, length] = all[threadIdx.x];
  memset(first, 'a', length + 1);
  first[length] = '\0';
  memcpy(second, first, length + 1);
  memmove(second, second + 1, length);
  memmove(second + 1, second, length);
  bool right = second[0] == 'a' && second[length - 1] == 'a' && second[length] == '\0';
  if (scans) {
    right &= strlen(first) == length && strnlen(first, length + 9) == length;
    right &= !memchr(first, 'b', length + 1) && !strchr(first, 'b');
    right &= strrchr(first, 'a') == first + length - 1;
    right &= strcmp(first, second) == 0 && strncmp(first, second, length + 9) == 0;
    right &= memcmp(first, second, length + 1) == 0 && strcpy(second, first) == second;
  }
  if (!right)
    atomicAdd(wrong, 1);
}

static char *allocate(size_t skipped, size_t size) {
  char *bytes = nullptr;
  return cudaMalloc(&bytes, skipped + size) == cudaSuccess ? bytes + skipped : nullptr;
}

int main(int count, char **arguments) {
  const bool scans = count == 2 && strcmp(arguments[1], "scans") == 0;
  if (!scans && (count != 2 || strcmp(arguments[1], "copies") != 0)) {
    fprintf(stderr, "give `copies` or `scans`\n");
    return 2;
  }
  Strings all[THREADS];
  for (size_t thread = 0; thread < THREADS; thread++) {
    const size_t length = 2 + 3 * thread;
    all[thread] = {allocate(thread % 5, length + 1), allocate(thread % 7, length + 1), length};
  }
  auto *on_device = (Strings *)allocate(0, sizeof all);
  auto *wrong = (int *)allocate(0, sizeof(int));
  cudaMemcpy(on_device, all, sizeof all, cudaMemcpyHostToDevice);
  cudaMemset(wrong, 0, sizeof(int));
  call_all<<<1, THREADS>>>(on_device, scans, wrong);
  int failures = -1;
  const cudaError_t status = cudaMemcpy(&failures, wrong, sizeof failures, cudaMemcpyDeviceToHost);
  printf("%s, %d threads wrong\n", cudaGetErrorString(status), failures);
  return failures != 0;
}
