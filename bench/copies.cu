// memcpy, memmove and memset, beside CUDA's in a kernel and the driver's on the whole buffer.
#include "layout.h"
#include "limit.h"

enum Function : uint8_t { MEMCPY, MEMMOVE, MEMSET };

// The two are the same buffer where the ranges overlap.
struct Buffers {
  unsigned char *from, *to;
};

#ifdef BENCH_CUDA
// CUDA has no memmove.
static __device__ void move(unsigned char *to, const unsigned char *from, size_t count) {
  if (to < from)
    for (size_t index = 0; index < count; index++)
      to[index] = from[index];
  else
    for (size_t left = count; left > 0; left--)
      to[left - 1] = from[left - 1];
}
#else
static __device__ void move(unsigned char *to, const unsigned char *from, size_t count) {
  memmove(to, from, count);
}
#endif

template <Function function> static __global__ void work(Layout layout, Buffers buffers) {
  const uint32_t number = layout.own_job();
  if (number >= layout.jobs)
    return;
  const Job job = layout.job(number);
  if (function == MEMCPY)
    memcpy(buffers.to + job.second, buffers.from + job.first, job.length);
  else if (function == MEMMOVE)
    move(buffers.to + job.second, buffers.from + job.first, job.length);
  else
    memset(buffers.to + job.second, (int)number, job.length);
}

static __device__ unsigned char old_byte(Buffers buffers, const unsigned char *buffer,
                                         uint32_t place) {
  return (unsigned char)(noise(place) >> (buffer == buffers.from ? 0 : 8));
}

static __global__ void prepare(Layout layout, Buffers buffers) {
  const uint32_t place = thread_number();
  if (place >= layout.bytes())
    return;
  buffers.from[place] = old_byte(buffers, buffers.from, place);
  buffers.to[place] = old_byte(buffers, buffers.to, place);
}

// Checks the gaps between the ranges too.
static __global__ void check(Function function, Layout layout, Buffers buffers) {
  const uint32_t place = thread_number();
  if (place >= layout.bytes())
    return;
  const uint32_t number = place / layout.slot;
  const Job job = layout.job(number);
  const uint32_t index = place - job.second;
  if (index >= job.length)
    expect(buffers.to[place] == old_byte(buffers, buffers.to, place));
  else if (function == MEMSET)
    expect(buffers.to[place] == (unsigned char)number);
  else
    expect(buffers.to[place] == old_byte(buffers, buffers.from, job.first + index));
}

static Steps steps_for(Function function, Layout layout, Buffers buffers) {
  void (*const kernels[])(Layout, Buffers) = {work<MEMCPY>, work<MEMMOVE>, work<MEMSET>};
  auto kernel = kernels[function];
  return {(const void *)kernel, [=] { launch(prepare, layout.bytes(), layout, buffers); },
          [=] { launch(kernel, layout.threads(), layout, buffers); },
          [=] {
            launch(check, layout.bytes(), function, layout, buffers);
            return take_failed_expectations();
          }};
}

static const char *const NAMES[] = {"memcpy", "memmove", "memset"};

// `share` is the target for the share of the limit, and `ratio` that for CUDA's function.
static void compare(Function function, const Shape &shape, Buffers buffers, double share,
                    double ratio) {
  const Limit limit = function == MEMSET ? fill_limit() : copy_limit();
  measure_beside(limit, share,
                 {NAMES[function], shape.name, shape.layout.gigabytes(), "GB/s", {{"CUDA", ratio}}},
                 steps_for(function, shape.layout, buffers));
}

static Shape overlapping(uint32_t length, bool upward) {
  const uint32_t distance = 32;
  Layout layout(length + distance, length);
  (upward ? layout.second_offset : layout.first_offset) = distance;
  return {(upward ? "overlapping up " : "overlapping down ") + std::to_string(length), layout};
}

static void run_group() {
  const DeviceArray<unsigned char> from(BUFFER_BYTES), to(BUFFER_BYTES);
  const Buffers apart = {from.data, to.data};
  for (const Function function : {MEMCPY, MEMMOVE, MEMSET}) {
    const bool copies = function != MEMSET;
    compare(function, packed(16), apart, 0, 5);
    compare(function, packed(64), apart, copies ? 0.8 : 0, 5);
    for (const uint32_t length : {256, 4096})
      compare(function, packed(length), apart, 0.75, 15);
    if (function == MEMMOVE)
      for (const Shape &shape : {overlapping(256, true), overlapping(4096, false)})
        compare(function, shape, {from.data, from.data}, 0.75, 15);
    compare(function, misaligned(40), apart, copies ? 0.35 : 0, 0);
    compare(function, misaligned(256), apart, copies ? 0.7 : 0.6, 8);
    compare(function, misaligned(4096), apart, 0.85, 8);
    compare(function, random_lengths(1, 1024), apart, copies ? 0.7 : 0, 8);
    for (const Shape &shape : shapes_that_cannot_gain())
      compare(function, shape, apart, 0, NOT_SLOWER);
  }
}
