// Gives each job its own slot in two buffers. No length or alignment is known at compile time.
#ifndef CGPU_BENCH_LAYOUT_H
#define CGPU_BENCH_LAYOUT_H

#include "bench.h"

// Far more than a GPU's cache holds.
constexpr uint32_t BUFFER_BYTES = 1U << 30;
constexpr uint32_t MOST_THREADS = 1U << 26;
// The least ratio for short ranges and lone lanes: at most 10% more time than the peer takes.
constexpr double NOT_SLOWER = 1 / 1.1;

// The offsets of a job's two ranges in their buffers.
struct Job {
  uint32_t first, second, length;
};

struct Layout {
  uint32_t slot;
  uint32_t shortest;
  uint32_t lengths = 1; // How many different ones, from `shortest` up.
  uint32_t first_offset = 0, second_offset = 0;
  uint32_t misalignment_mask = 0;
  uint32_t idle_lane_bits = 0;
  uint32_t jobs;

  Layout(uint32_t slot, uint32_t length)
      : slot(slot), shortest(length), jobs(std::min(BUFFER_BYTES / slot, MOST_THREADS)) {}

  __host__ __device__ Job job(uint32_t number) const {
    const uint32_t random = number * 0x9e3779b9U;
    const uint32_t shift = random >> 28;
    const uint32_t difference = random >> 24 & 15;
    const uint32_t other_shift = shift ^ (difference != 0 ? difference : 1);
    return {number * slot + first_offset + (shift & misalignment_mask),
            number * slot + second_offset + (other_shift & misalignment_mask),
            shortest + ((random >> 8 & 0xffff) * lengths >> 16)};
  }

  // The calling thread's job, or at least `jobs` if it has none.
  __device__ uint32_t own_job() const {
    const uint32_t number = thread_number() >> idle_lane_bits;
    return number << idle_lane_bits == thread_number() ? number : jobs;
  }

  uint32_t threads() const {
    return jobs << idle_lane_bits;
  }

  __host__ __device__ uint32_t bytes() const {
    return jobs * slot;
  }

  double gigabytes() const {
    if (lengths == 1)
      return 1e-9 * jobs * shortest;
    double total = 0;
    for (uint32_t number = 0; number < jobs; number++)
      total += job(number).length;
    return 1e-9 * total;
  }
};

struct Shape {
  std::string name;
  Layout layout;
};

// Slots with no gap, which are aligned if the length is a multiple of 16.
inline Shape packed(uint32_t length) {
  return {(length % 16 == 0 ? "aligned " : "short ") + std::to_string(length), {length, length}};
}

// The two ranges of a job start at different random places in a block of 16 bytes.
inline Shape misaligned(uint32_t length) {
  Layout layout((length + 31) / 16 * 16, length);
  layout.misalignment_mask = 15;
  return {"misaligned " + std::to_string(length), layout};
}

inline Shape random_lengths(uint32_t shortest, uint32_t longest) {
  Layout layout = misaligned(longest).layout;
  layout.shortest = shortest;
  layout.lengths = longest - shortest + 1;
  return {"random " + std::to_string(shortest) + " to " + std::to_string(longest), layout};
}

// Only the first lane of each warp has a job.
inline Shape one_lane(Shape shape) {
  shape.layout.idle_lane_bits = 5;
  shape.layout.jobs = std::min(shape.layout.jobs, 1U << 18);
  return {"one lane, " + shape.name, shape.layout};
}

inline std::vector<Shape> shapes_that_cannot_gain() {
  return {packed(2),
          packed(7),
          packed(15),
          one_lane(misaligned(7)),
          one_lane(misaligned(24)),
          one_lane(misaligned(256))};
}

#endif
