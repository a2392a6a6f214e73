// The frame of a benchmark group in CUDA.
#ifndef CGPU_BENCH_BENCH_H
#define CGPU_BENCH_BENCH_H

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include <cuda_runtime.h>

#include "record.h"

#ifdef BENCH_LLVM
#include "llvm_libc.h"
#endif

constexpr uint32_t BLOCK_THREADS = 256;

struct Steps {
  // The kernel whose registers are reported, if there is one.
  const void *kernel;
  // Writes the input and spoils the output.
  std::function<void()> prepare;
  std::function<void()> run;
  // How many outputs are wrong after `prepare` and one `run`.
  std::function<uint64_t()> count_wrong;
};

static __device__ unsigned long long bench_wrong;

#define MUST(call) must((call), #call)

inline void must(cudaError_t status, const char *call) {
  if (status == cudaSuccess)
    return;
  fprintf(stderr, "%s: %s\n", call, cudaGetErrorString(status));
  exit(1);
}

template <typename Element> struct DeviceArray {
  Element *data = nullptr;

  explicit DeviceArray(size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers.
    MUST(cudaMalloc(&data, count * sizeof(Element)));
  }
  explicit DeviceArray(const std::vector<Element> &from) : DeviceArray(from.size()) {
    MUST(cudaMemcpy(data, from.data(), from.size() * sizeof(Element), cudaMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray &) = delete;
  ~DeviceArray() {
    cudaFree((void *)data);
  }

  std::vector<Element> read(size_t count) const {
    std::vector<Element> copy(count);
    MUST(cudaMemcpy(copy.data(), data, count * sizeof(Element), cudaMemcpyDeviceToHost));
    return copy;
  }
};

__host__ __device__ inline uint32_t noise(uint32_t seed) {
  seed = (seed ^ (seed >> 16)) * 0x85ebca6bU + 0x9e3779b9U;
  seed = (seed ^ (seed >> 13)) * 0xc2b2ae35U;
  return seed ^ (seed >> 16);
}

__device__ inline uint32_t thread_number() {
  return blockIdx.x * BLOCK_THREADS + threadIdx.x;
}

// Starts at least `threads` threads.
template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), uint32_t threads, Arguments... arguments) {
  kernel<<<(threads + BLOCK_THREADS - 1) / BLOCK_THREADS, BLOCK_THREADS>>>(arguments...);
  MUST(cudaGetLastError());
}

// For a kernel that checks outputs.
static __device__ inline void expect(bool is_right) {
  if (!is_right)
    atomicAdd(&bench_wrong, 1ULL);
}

// How many `expect` calls have failed since the last call of this.
[[maybe_unused]] static uint64_t take_failed_expectations() {
  unsigned long long wrong = 0;
  const unsigned long long none = 0;
  MUST(cudaMemcpyFromSymbol(&wrong, bench_wrong, sizeof wrong));
  MUST(cudaMemcpyToSymbol(bench_wrong, &none, sizeof none));
  return wrong;
}

static double time_once(const std::function<void()> &run) {
  cudaEvent_t start, end;
  MUST(cudaEventCreate(&start));
  MUST(cudaEventCreate(&end));
  MUST(cudaEventRecord(start));
  run();
  MUST(cudaEventRecord(end));
  MUST(cudaEventSynchronize(end));
  float milliseconds = 0;
  MUST(cudaEventElapsedTime(&milliseconds, start, end));
  MUST(cudaEventDestroy(start));
  MUST(cudaEventDestroy(end));
  return milliseconds / 1e3;
}

static const char *card_name() {
  static const cudaDeviceProp card = [] {
    cudaDeviceProp properties;
    MUST(cudaGetDeviceProperties(&properties, 0));
    return properties;
  }();
  return card.name;
}

static void measure(const Case &measured, const Steps &steps) {
  if (!is_wanted(measured))
    return;
  const auto [seconds, spread] = time_runs(steps.prepare, [&] { return time_once(steps.run); });
  cudaFuncAttributes attributes = {};
  if (steps.kernel)
    MUST(cudaFuncGetAttributes(&attributes, steps.kernel));
  record(card_name(), measured,
         {measured.work / seconds, spread, attributes.numRegs, steps.count_wrong()});
}

#endif
