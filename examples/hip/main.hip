// Trims names and puts them in lower case, one thread a name. docs/offloading.md builds it.
#include <cctype>
#include <cstdio>
#include <cstring>
#include <hip/hip_runtime.h>

constexpr int NAMES = 3, WIDTH = 32;

struct Table {
  char names[NAMES][WIDTH];
};

__global__ void normalise(Table *table) {
  char *name = table->names[threadIdx.x];
  const char *start = name + std::strspn(name, " \t");
  size_t length = std::strcspn(start, " \t");
  std::memmove(name, start, length);
  name[length] = '\0';
  for (size_t index = 0; index < length; index++)
    name[index] = static_cast<char>(std::tolower(static_cast<unsigned char>(name[index])));
}

static int failed() {
  std::fprintf(stderr, "%s\n", hipGetErrorString(hipGetLastError()));
  return 1;
}

int main() {
  Table *table = nullptr;
  if (hipMallocManaged(&table, sizeof *table))
    return failed();
  *table = {{"  Content-Type ", "ACCEPT\t", "\tUser-Agent"}};
  normalise<<<1, NAMES>>>(table);
  if (hipPeekAtLastError() || hipDeviceSynchronize())
    return failed();
  for (const char *name : table->names)
    std::puts(name);
  return 0;
}
