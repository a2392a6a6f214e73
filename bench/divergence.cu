// memcpy in warps whose lanes have gone different ways, so that several groups of one warp are in
// the call at once, each with a partial mask.
#include "limit.h"

// Each round has its own part of both buffers, so that none finds its bytes in the cache.
constexpr uint32_t THREADS = 1U << 18, STRIDE = 1024, ROUNDS = 4;
constexpr size_t ROUND_BYTES = (size_t)THREADS * STRIDE;

static __host__ __device__ uint32_t length_of(uint32_t thread) {
  return 256 + noise(thread) % (STRIDE - 256);
}

static __global__ void fill(uint32_t *words) {
  for (uint32_t index = 0; index < STRIDE / 4; index++)
    words[thread_number() * (STRIDE / 4) + index] =
        noise(thread_number() + index * THREADS) | 0x01010101;
}

static __device__ __attribute__((noinline)) void copy(char *to, const char *from) {
  const size_t start = (size_t)thread_number() * STRIDE;
  memcpy(to + start, from + start, length_of(thread_number()));
}

// Each branch waits for its own time, so that the compiler cannot merge the calls.
template <int WAY> static __device__ void go_one_way(char *to, const char *from) {
  for (const long long start = clock64(); clock64() - start < WAY * 40LL;) {
  }
  copy(to, from);
  asm volatile("// way %0" : : "n"(WAY));
}

static __global__ void work(char *to, const char *from) {
  for (uint32_t round = 0; round < ROUNDS; round++, to += ROUND_BYTES, from += ROUND_BYTES) {
    const uint32_t way = noise(thread_number() * ROUNDS + round) % 3;
    if (way == 0)
      go_one_way<0>(to, from);
    else if (way == 1)
      go_one_way<1>(to, from);
    else
      go_one_way<2>(to, from);
  }
}

static __global__ void check(const char *to, const char *from) {
  const size_t start = (size_t)thread_number() * STRIDE;
  for (uint32_t index = 0; index < STRIDE; index++)
    expect(to[start + index] ==
           (index < length_of(thread_number() % THREADS) ? from[start + index] : 0));
}

static void run_group() {
  const DeviceArray<char> to(ROUNDS * ROUND_BYTES), from(ROUNDS * ROUND_BYTES);
  launch(fill, ROUNDS * THREADS, (uint32_t *)from.data);
  double bytes = 0;
  for (uint32_t thread = 0; thread < THREADS; thread++)
    bytes += ROUNDS * length_of(thread);
  measure_beside(copy_limit(), 0.4,
                 {"memcpy", "three branches, 256 to 1024", 1e-9 * bytes, "GB/s", {{"CUDA"}}},
                 {(const void *)work, [&] { MUST(cudaMemset(to.data, 0, ROUNDS * ROUND_BYTES)); },
                  [&] { launch(work, THREADS, to.data, from.data); },
                  [&] {
                    launch(check, ROUNDS * THREADS, to.data, from.data);
                    return take_failed_expectations();
                  }});
}
