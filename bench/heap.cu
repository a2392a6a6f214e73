// malloc and free in every thread, the share of the heap that is in use when it runs out, and the
// room that a crowd leaves.
#include "bench.h"

constexpr uint32_t THREADS = 131'072;
constexpr size_t HEAP_BYTES = 256 << 20;

#ifdef BENCH_OURS
#include <cgpu.h>
CGPU_HEAP_SIZE(HEAP_BYTES);
#endif

struct Sizes {
  uint32_t least, most;

  __device__ uint32_t pick(uint32_t seed) const {
    return least + noise(seed) % (most - least + 1);
  }

  std::string name() const {
    return std::to_string(least) + (least == most ? "" : " to " + std::to_string(most)) + " bytes";
  }
};

// Timed runs mark only the ends of a block. `fill` marks all of it.
static __device__ void mark(volatile uint32_t *block, uint32_t size, bool fill) {
  for (uint32_t index = 0, last = size / 4 - 1; block && index <= last; index += fill ? 1 : last)
    block[index] = thread_number();
}

static __device__ bool is_marked(const volatile uint32_t *block, uint32_t size, bool fill) {
  bool marked = block && (uintptr_t)block % 16 == 0;
  for (uint32_t index = 0, last = size / 4 - 1; marked && index <= last; index += fill ? 1 : last)
    marked = block[index] == thread_number();
  return marked;
}

__global__ void take_and_give(Sizes sizes, bool fill) {
  uint32_t size = sizes.pick(thread_number());
  auto *block = (uint32_t *)malloc(size);
  mark(block, size, fill);
  expect(is_marked(block, size, fill));
  free(block);
}

__global__ void take(Sizes sizes, bool fill, uint32_t **blocks) {
  uint32_t size = sizes.pick(thread_number());
  blocks[thread_number()] = (uint32_t *)malloc(size);
  mark(blocks[thread_number()], size, fill);
}

__global__ void give(Sizes sizes, bool fill, uint32_t **blocks) {
  expect(is_marked(blocks[thread_number()], sizes.pick(thread_number()), fill));
  free(blocks[thread_number()]);
}

static void measure_pairs(const std::string &shape, const void *kernel,
                          const std::function<void(bool)> &run) {
  measure({"malloc and free", shape, 1e-6 * THREADS, "million/s", {{"CUDA", 100}}},
          {kernel, [] {}, [&] { run(false); },
           [&] {
             run(true);
             return take_failed_expectations();
           }});
}

#ifdef BENCH_OURS
struct Link {
  Link *next;
  uint32_t owner;
};

static __device__ bool has_run_out;

// All threads stop at the first refusal, so none goes on to fill gaps with smaller blocks.
__global__ void exhaust(Sizes sizes, Link **chains, uint32_t *bytes) {
  Link *chain = nullptr;
  uint32_t total = 0;
  for (uint32_t seed = thread_number(); !*(volatile bool *)&has_run_out; seed += THREADS) {
    auto *link = (Link *)malloc(sizes.pick(seed));
    if (!link) {
      has_run_out = true;
      break;
    }
    *link = {chain, thread_number()};
    chain = link;
    total += sizes.pick(seed);
  }
  chains[thread_number()] = chain;
  bytes[thread_number()] = total;
}

__global__ void release(Link **chains) {
  for (Link *link = chains[thread_number()], *next; link; link = next) {
    expect(link->owner == thread_number());
    next = link->next;
    free(link);
  }
  has_run_out = false;
}

static void measure_usable_share(Sizes sizes) {
  Case share = {"usable heap", sizes.name(), 0, "%", {{"whole heap", 0.85}}};
  if (!is_wanted(share))
    return;
  DeviceArray<Link *> chains(THREADS);
  DeviceArray<uint32_t> bytes(THREADS);
  launch(exhaust, THREADS, sizes, chains.data, bytes.data);
  launch(release, THREADS, chains.data);
  double total = 0;
  for (uint32_t part : bytes.read(THREADS))
    total += part;
  record(card_name(), share, {100 * total / HEAP_BYTES, 0, 0, take_failed_expectations()});
  share.side = "whole heap";
  record(card_name(), share, {100, 0, 0, 0});
}

// One block of 16 to 16,384 bytes for each of `count` places, from as many threads as there are.
__global__ void hold(uint32_t count, uint32_t **blocks) {
  for (uint32_t place = blockIdx.x * blockDim.x + threadIdx.x; place < count;
       place += gridDim.x * blockDim.x) {
    blocks[place] = (uint32_t *)malloc(Sizes{16, 16'384}.pick(place));
    expect(blocks[place] != nullptr);
  }
}

__global__ void find_largest_and_free(uint32_t count, uint32_t **blocks, size_t *largest) {
  *largest = 0;
  for (size_t step = HEAP_BYTES / 2; step >= 4096; step /= 2) {
    void *volatile block = malloc(*largest + step);
    *largest += block ? step : 0;
    free(block);
  }
  for (uint32_t place = 0; place < count; place++)
    free(blocks[place]);
}

static void measure_room_after_crowd(uint32_t count, uint32_t **blocks) {
  Case room = {"largest block",
               "after a crowd of " + std::to_string(count),
               0,
               "MiB",
               {{"one thread", 0.8}}};
  if (!is_wanted(room))
    return;
  const DeviceArray<size_t> largest(1);
  for (const bool is_crowd : {true, false}) {
    hold<<<is_crowd ? 128 : 1, is_crowd ? count / 128 : 1>>>(count, blocks);
    find_largest_and_free<<<1, 1>>>(count, blocks, largest.data);
    room.side = is_crowd ? SIDE : "one thread";
    record(card_name(), room,
           {(double)largest.read(1)[0] / (1 << 20), 0, 0, take_failed_expectations()});
  }
}
#endif

static void run_group() {
#ifdef BENCH_CUDA
  MUST(cudaDeviceSetLimit(cudaLimitMallocHeapSize, HEAP_BYTES));
#endif
  DeviceArray<uint32_t *> blocks(THREADS);
  for (Sizes sizes : {Sizes{64, 64}, Sizes{16, 1024}}) {
    measure_pairs(sizes.name(), (const void *)take_and_give,
                  [&](bool fill) { launch(take_and_give, THREADS, sizes, fill); });
    measure_pairs(sizes.name() + ", freed by a later kernel", (const void *)take, [&](bool fill) {
      launch(take, THREADS, sizes, fill, blocks.data);
      launch(give, THREADS, sizes, fill, blocks.data);
    });
#ifdef BENCH_OURS
    measure_usable_share(sizes);
#endif
  }
#ifdef BENCH_OURS
  for (const uint32_t count : {256, 1024, 16'384})
    measure_room_after_crowd(count, blocks.data);
#endif
}
