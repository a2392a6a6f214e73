// memcpy, memmove and memset, beside CUDA's in a kernel and the driver's on the whole buffer.
#include "layout.h"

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

static void compare(Function function, const Shape &shape, Buffers buffers,
                    const std::vector<Comparison> &comparisons) {
  measure({NAMES[function], shape.name, shape.layout.gigabytes(), "GB/s", comparisons},
          steps_for(function, shape.layout, buffers));
}

// The ceiling is the driver's function, on the whole of two separate buffers as job 0.
static void compare_with_ceiling(Function function, const Shape &shape, Buffers buffers,
                                 [[maybe_unused]] Buffers apart) {
  const char *ceiling = function == MEMSET ? "cudaMemset" : "cudaMemcpy";
  compare(function, shape, buffers, {{"CUDA", 15}, {ceiling, 0.75}});
#ifdef BENCH_CUDA
  Layout whole(BUFFER_BYTES, BUFFER_BYTES);
  Steps steps = steps_for(function, whole, apart);
  steps.kernel = nullptr;
  steps.run = [=] {
    if (function == MEMSET)
      MUST(cudaMemsetAsync(apart.to, 0, BUFFER_BYTES));
    else
      MUST(cudaMemcpyAsync(apart.to, apart.from, BUFFER_BYTES, cudaMemcpyDeviceToDevice));
  };
  measure({NAMES[function], shape.name, whole.gigabytes(), "GB/s", {}, ceiling}, steps);
#endif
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
    for (const uint32_t length : {16, 64})
      compare(function, packed(length), apart, {{"CUDA", 5}});
    for (const uint32_t length : {256, 4096})
      compare_with_ceiling(function, packed(length), apart, apart);
    if (function == MEMMOVE)
      for (const Shape &shape : {overlapping(256, true), overlapping(4096, false)})
        compare_with_ceiling(function, shape, {from.data, from.data}, apart);
    compare(function, misaligned(40), apart, {{"CUDA"}});
    for (const Shape &shape : {misaligned(256), misaligned(4096), random_lengths(1, 1024)})
      compare(function, shape, apart, {{"CUDA", 8}});
    for (const Shape &shape : shapes_that_cannot_gain())
      compare(function, shape, apart, {{"CUDA", NOT_SLOWER}});
  }
}
