// qsort. Each thread sorts its own array of random integers.
#include "bench.h"

constexpr uint32_t THREADS = 1U << 15;

static __device__ int compare(const void *left, const void *right) {
  const int first = *(const int *)left, second = *(const int *)right;
  return (first > second) - (first < second);
}

static __global__ void sort(int *values, uint32_t length) {
  qsort(values + (size_t)thread_number() * length, length, sizeof(int), compare);
}

static void time_sorting(uint32_t length) {
  std::vector<int> values((size_t)THREADS * length);
  for (size_t index = 0; index < values.size(); index++)
    values[index] = (int)noise(index);
  const DeviceArray<int> unsorted(values), working(values.size());
  // Every run must start from unsorted values. The copy takes both sides the same short time.
  auto run = [&] {
    MUST(cudaMemcpyAsync(working.data, unsorted.data, values.size() * sizeof(int),
                         cudaMemcpyDeviceToDevice));
    launch(sort, THREADS, working.data, length);
  };
  auto count_wrong = [&] {
    for (auto start = values.begin(); start != values.end(); start += length)
      std::sort(start, start + length);
    return (uint64_t)(working.read(values.size()) != values);
  };
  const std::string shape = std::to_string(length) + " integers";
  measure({"qsort", shape, 1e-6 * THREADS * length, "million/s", {{"LLVM libc", 1.5}}},
          {(const void *)sort, [] {}, run, count_wrong});
}

static void run_group() {
  // The peer recurses.
  MUST(cudaDeviceSetLimit(cudaLimitStackSize, 8192));
  for (uint32_t length : {16, 256})
    time_sorting(length);
}
