// The copies, fills and comparisons that a warp or a block makes together, beside their limits. For
// many ranges of mixed sizes, the peer is CUB's batched copy.
#include "limit.h"

#include <cmath>

#ifdef BENCH_OURS
#include <cgpu.h>
#else
#include <cub/device/device_memcpy.cuh>
#endif

struct Buffers {
  unsigned char *from, *to;
  int *results;
};

struct Range {
  unsigned char *from, *to;
  uint32_t count;
};

static __device__ unsigned char byte_at(uint32_t place) {
  return (unsigned char)noise(place);
}

static __global__ void prepare_apart(Buffers buffers) {
  buffers.from[thread_number()] = byte_at(thread_number());
  buffers.to[thread_number()] = 0;
}

// A block for each range, which also checks the byte after it.
static __global__ void check_ranges(const Range *ranges, const unsigned char *source) {
  const Range range = ranges[blockIdx.x];
  for (uint32_t index = threadIdx.x; index <= range.count; index += BLOCK_THREADS)
    expect(range.to[index] == (index < range.count ? byte_at(range.from - source + index) : 0));
}

#ifdef BENCH_OURS
constexpr uint32_t WARP_THREADS = 32;

enum Function : uint8_t { COPY, FILL, COMPARE };

template <Function function, bool in_blocks>
static __global__ void work(Layout layout, Buffers buffers) {
  const uint32_t number = in_blocks ? blockIdx.x : thread_number() / WARP_THREADS;
  if (number >= layout.jobs)
    return;
  const Job job = layout.job(number);
  unsigned char *from = buffers.from + job.first, *to = buffers.to + job.second;
  if (function == COPY)
    in_blocks ? cgpu_block_copy(to, from, job.length) : cgpu_warp_copy(to, from, job.length);
  else if (function == FILL)
    in_blocks ? cgpu_block_fill(to, 1, job.length) : cgpu_warp_fill(to, 1, job.length);
  else
    buffers.results[number] = in_blocks ? cgpu_block_compare(from, to, job.length)
                                        : cgpu_warp_compare(from, to, job.length);
}

static __device__ int order_of(uint32_t number) {
  return (int)(number % 3) - 1;
}

// The two ranges of a comparison agree up to their last byte.
static __global__ void prepare(Function function, Layout layout, Buffers buffers) {
  const uint32_t place = thread_number(), number = place / layout.slot;
  if (place >= layout.bytes())
    return;
  const Job job = layout.job(number);
  const uint32_t index = place - job.second;
  buffers.from[place] =
      function == COMPARE && place + 1 == job.first + job.length ? 2 : byte_at(place);
  buffers.to[place] = function != COMPARE       ? 0
                      : index + 1 == job.length ? 2 - order_of(number)
                                                : byte_at(job.first + index);
  if (index == 0)
    buffers.results[number] = INT32_MAX;
}

static __global__ void check(Function function, Layout layout, Buffers buffers) {
  const uint32_t place = thread_number(), number = place / layout.slot;
  if (place >= layout.bytes())
    return;
  const Job job = layout.job(number);
  const uint32_t index = place - job.second;
  if (function == COMPARE)
    expect(index != 0 || buffers.results[number] == order_of(number));
  else if (index >= job.length)
    expect(buffers.to[place] == 0);
  else
    expect(buffers.to[place] == (function == FILL ? 1 : byte_at(job.first + index)));
}

template <Function function, bool in_blocks>
static void measure_shape(const char *name, const Shape &shape, double share, Buffers buffers) {
  const Layout layout = shape.layout;
  const Limit limits[] = {copy_limit(), fill_limit(), read_limit(layout, buffers.from, buffers.to)};
  const uint32_t threads = layout.jobs * (in_blocks ? BLOCK_THREADS : WARP_THREADS);
  measure_beside(limits[function], share, {name, shape.name, layout.gigabytes(), "GB/s", {}},
                 {(const void *)work<function, in_blocks>,
                  [=] { launch(prepare, layout.bytes(), function, layout, buffers); },
                  [=] { launch(work<function, in_blocks>, threads, layout, buffers); },
                  [=] {
                    launch(check, layout.bytes(), function, layout, buffers);
                    return take_failed_expectations();
                  }});
}

// With ranges of a megabyte, the buffers would hold too few to give every warp one.
template <Function function>
static void measure_function(const char *warp_name, const char *block_name, Buffers buffers) {
  for (const Shape &shape : {packed(1 << 16), misaligned(1 << 16)})
    measure_shape<function, false>(warp_name, shape, 0.9, buffers);
  for (const Shape &shape : {packed(1 << 16), misaligned(1 << 16), misaligned(1 << 20)})
    measure_shape<function, true>(block_name, shape, 0.9, buffers);
  Shape alone = misaligned(1 << 26);
  alone.layout.jobs = 1;
  measure_shape<function, true>(block_name, {"one block, 64 MiB", alone.layout}, 0, buffers);
}

static __global__ void copy_in_warps(const Range *ranges, uint32_t count) {
  if (thread_number() / WARP_THREADS >= count)
    return;
  const Range range = ranges[thread_number() / WARP_THREADS];
  cgpu_warp_copy(range.to, range.from, range.count);
}

static __global__ void copy_in_threads(const Range *ranges, uint32_t count) {
  if (thread_number() >= count)
    return;
  const Range range = ranges[thread_number()];
  memcpy(range.to, range.from, range.count);
}
#endif

// Sizes whose logarithms are spread evenly. Each range starts a few bytes after the one before.
static std::vector<Range> draw_ranges(uint32_t longest, Buffers buffers) {
  std::vector<Range> ranges;
  for (uint32_t from = 0, to = 0; to + 2 * longest < BUFFER_BYTES;) {
    const uint32_t random = noise(ranges.size());
    const auto count = (uint32_t)(16 * std::pow(longest / 16.0, random / 0x1p32));
    ranges.push_back({buffers.from + from, buffers.to + to, count});
    from += count;
    to += count + 1 + random % 4;
  }
  return ranges;
}

template <typename Member>
static std::vector<Member> column(const std::vector<Range> &ranges, Member Range::*member) {
  std::vector<Member> members(ranges.size());
  for (size_t index = 0; index < ranges.size(); index++)
    members[index] = ranges[index].*member;
  return members;
}

// Long ranges have a warp each, and short ones a thread.
static void measure_batch(const char *function, uint32_t longest, Buffers buffers) {
  Case batch = {function, "mixed 16 to " + std::to_string(longest), 0, "GB/s", {{"CUB", 1}}};
  if (!is_wanted(batch))
    return;
  const std::vector<Range> drawn = draw_ranges(longest, buffers);
  const DeviceArray<Range> ranges(drawn);
  const auto count = (uint32_t)drawn.size();
  for (const uint32_t bytes : column(drawn, &Range::count))
    batch.work += 1e-9 * bytes;
  Steps steps = {nullptr,
                 [&] { launch(prepare_apart, BUFFER_BYTES, buffers); },
                 {},
                 [&] {
                   launch(check_ranges, count * BLOCK_THREADS, ranges.data, buffers.from);
                   return take_failed_expectations();
                 }};
#ifdef BENCH_OURS
  const bool in_threads = batch.function == "memcpy";
  const auto kernel = in_threads ? copy_in_threads : copy_in_warps;
  steps.kernel = (const void *)kernel;
  steps.run = [&] { launch(kernel, count * (in_threads ? 1 : WARP_THREADS), ranges.data, count); };
#else
  const DeviceArray<unsigned char *> from(column(drawn, &Range::from));
  const DeviceArray<unsigned char *> to(column(drawn, &Range::to));
  const DeviceArray<uint32_t> counts(column(drawn, &Range::count));
  size_t needed = 0;
  auto copy = [&](void *scratch) {
    MUST(cub::DeviceMemcpy::Batched(scratch, needed, from.data, to.data, counts.data, count));
  };
  copy(nullptr);
  const DeviceArray<char> scratch(needed);
  steps.run = [&] { copy(scratch.data); };
  batch.side = "CUB";
#endif
  measure_beside(copy_limit(), 0, batch, steps);
}

static void run_group() {
  const DeviceArray<unsigned char> from(BUFFER_BYTES), to(BUFFER_BYTES);
  const DeviceArray<int> results(BUFFER_BYTES >> 16);
  const Buffers buffers = {from.data, to.data, results.data};
#ifdef BENCH_OURS
  measure_function<COPY>("cgpu_warp_copy", "cgpu_block_copy", buffers);
  measure_function<FILL>("cgpu_warp_fill", "cgpu_block_fill", buffers);
  measure_function<COMPARE>("cgpu_warp_compare", "cgpu_block_compare", buffers);
#endif
  measure_batch("memcpy", 1 << 10, buffers);
  measure_batch("cgpu_warp_copy", 1 << 16, buffers);
}
