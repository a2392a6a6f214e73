// The fastest that the card can move a case's bytes, measured by the program that has the case.
#ifndef CGPU_BENCH_LIMIT_H
#define CGPU_BENCH_LIMIT_H

#include "layout.h"

struct Limit {
  const char *name;
  std::function<Outcome()> measure;
};

inline Outcome time_limit(double gigabytes, const std::function<void()> &run) {
  const auto [seconds, spread] = time_runs([] {}, [&] { return time_once(run); });
  return {gigabytes / seconds, spread, 0, 0};
}

// Zeros could move faster than other data.
static __global__ void write_noise(uint32_t *words) {
  words[thread_number()] = noise(thread_number());
}

inline Outcome time_driver_copy() {
  const DeviceArray<uint32_t> from(BUFFER_BYTES / 4), to(BUFFER_BYTES / 4);
  launch(write_noise, BUFFER_BYTES / 4, from.data);
  return time_limit(1e-9 * BUFFER_BYTES, [&] {
    MUST(cudaMemcpyAsync(to.data, from.data, BUFFER_BYTES, cudaMemcpyDeviceToDevice));
  });
}

inline Outcome time_driver_fill() {
  const DeviceArray<char> to(BUFFER_BYTES);
  return time_limit(1e-9 * BUFFER_BYTES, [&] { MUST(cudaMemsetAsync(to.data, 90, BUFFER_BYTES)); });
}

// These two are the driver's functions on one whole buffer, so they are the same for every case.
inline Limit copy_limit() {
  return {"cudaMemcpy", [] {
            static const Outcome outcome = time_driver_copy();
            return outcome;
          }};
}

inline Limit fill_limit() {
  return {"cudaMemset", [] {
            static const Outcome outcome = time_driver_fill();
            return outcome;
          }};
}

constexpr uint32_t READS_IN_THREAD = 4;

// The sum decides a store, which keeps the loads.
static __global__ void only_read(const uint4 *first, const uint4 *second, uint32_t count,
                                 uint32_t unlikely) {
  uint4 blocks[2 * READS_IN_THREAD] = {};
  for (uint32_t index = 0; index < READS_IN_THREAD; index++) {
    const uint32_t place = (blockIdx.x * READS_IN_THREAD + index) * BLOCK_THREADS + threadIdx.x;
    if (place < count)
      blocks[index] = first[place];
    if (place < count && second)
      blocks[READS_IN_THREAD + index] = second[place];
  }
  uint32_t sum = 0;
  for (const uint4 &block : blocks)
    sum += block.x + block.y + block.z + block.w;
  if (sum == unlikely)
    *(volatile uint32_t *)first = first->x;
}

// A kernel that reads the slots of a layout in order, in one buffer or two, and does nothing else.
inline Limit read_limit(const Layout &layout, const void *first, const void *second) {
  return {"reading", [=] {
            const uint32_t count = layout.bytes() / sizeof(uint4);
            return time_limit(layout.gigabytes(), [=] {
              launch(only_read, count / READS_IN_THREAD + BLOCK_THREADS - 1, (const uint4 *)first,
                     (const uint4 *)second, count, noise(count));
            });
          }};
}

// `share` is the target, or zero. A peer's program measures only the case.
static void measure_beside(const Limit &limit, double share, Case measured, const Steps &steps) {
  measured.comparisons.insert(measured.comparisons.begin(), {limit.name, share, true});
  measure(measured, steps);
#ifdef BENCH_OURS
  measured.side = limit.name;
  measured.comparisons.clear();
  if (is_wanted(measured))
    record(card_name(), measured, limit.measure());
#endif
}

#endif
