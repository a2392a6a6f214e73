// Takes the second field out of each record, one thread a record. docs/offloading.md builds it.
#include <stdio.h>
#include <string.h>

constexpr int RECORDS = 3, WIDTH = 64;

struct Table {
  char records[RECORDS][WIDTH];
  char fields[RECORDS][WIDTH];
};

__global__ void second_field(Table *table) {
  const char *comma = strchr(table->records[threadIdx.x], ',');
  if (comma)
    memcpy(table->fields[threadIdx.x], comma + 1, strcspn(comma + 1, ","));
}

static int failed() {
  fprintf(stderr, "%s\n", cudaGetErrorString(cudaGetLastError()));
  return 1;
}

int main() {
  Table *table = nullptr;
  if (cudaMallocManaged(&table, sizeof *table))
    return failed();
  *table = {{"1,Oslo,NO", "2,Santiago de Compostela,ES", "3,Kyoto"}, {}};
  second_field<<<1, RECORDS>>>(table);
  if (cudaPeekAtLastError() || cudaDeviceSynchronize())
    return failed();
  for (const char *field : table->fields)
    puts(field);
  return 0;
}
