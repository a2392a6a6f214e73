// Idioms of programs that were written without this library, for CUDA and OpenMP. With a recipe's
// flags, a kernel may take 3% longer than with the compiler alone.
#ifndef CGPU_BENCH_UNTOUCHED_H
#define CGPU_BENCH_UNTOUCHED_H

#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "record.h"

#ifdef _OPENMP
#define ON_DEVICE
#else
#define ON_DEVICE __device__
#endif

constexpr uint32_t ITEMS = 1U << 24;
// One kernel is too short to time within 3%, so a run has this many.
constexpr uint32_t LAUNCHES = 256;

struct alignas(16) Point {
  float x, y, z, w;
};

// Whole numbers, so that sums are exact. None is negative, which the compiler cannot know.
inline Point point_at(uint32_t index) {
  return {(float)(index % 1021), (float)(index % 61), (float)(index % 7), (float)(index % 3)};
}

inline std::vector<Point> make_points() {
  std::vector<Point> points(ITEMS);
  for (uint32_t index = 0; index < ITEMS; index++)
    points[index] = point_at(index);
  return points;
}

// An idiom's `compute` gives an item's result on the device, and its `expected` on the host.
struct TypePun {
  static constexpr const char *FUNCTION = "memcpy", *SHAPE = "puns a type";

  static ON_DEVICE float compute(const Point *points, uint32_t item) {
    const Point point = points[item];
    uint32_t words[4];
    memcpy(words, &point, sizeof words);
    return (float)(words[0] ^ words[1] ^ words[2] ^ words[3]);
  }

  static float expected(uint32_t item) {
    const Point point = point_at(item);
    uint32_t mixed = 0;
    for (const float part : {point.x, point.y, point.z, point.w}) {
      uint32_t word;
      memcpy(&word, &part, sizeof word);
      mixed ^= word;
    }
    return (float)mixed;
  }
};

// In the other idioms four items share a point, so that memory hides less of their own cost.
struct ClearedLocal {
  static constexpr const char *FUNCTION = "memset", *SHAPE = "clears a local";

  static ON_DEVICE float compute(const Point *points, uint32_t item) {
    float bins[16];
    memset(bins, 0, sizeof bins);
    const float value = points[item / 4].x;
    float total = 0;
#pragma unroll
    for (int bin = 0; bin < 16; bin++) {
      bins[bin] += value * (float)bin;
      total += bins[bin];
    }
    return total;
  }

  static float expected(uint32_t item) {
    return 120 * point_at(item / 4).x;
  }
};

struct Increment {
  static float expected(uint32_t item) {
    return point_at(item / 4).x + 1;
  }
};

struct PassedAssertion : Increment {
  static constexpr const char *FUNCTION = "assert", *SHAPE = "always passes";

  static ON_DEVICE float compute(const Point *points, uint32_t item) {
    const float value = points[item / 4].x;
    assert(value >= 0);
    return value + 1;
  }
};

struct UnreachedPrint : Increment {
  static constexpr const char *FUNCTION = "printf", *SHAPE = "never reached";

  static ON_DEVICE float compute(const Point *points, uint32_t item) {
    const float value = points[item / 4].x;
    if (value < 0)
      printf("item %u is %f\n", item, value);
    return value + 1;
  }
};

struct UnreachedAllocation : Increment {
  static constexpr const char *FUNCTION = "malloc and free", *SHAPE = "never reached";

  // The result depends on the block's address, so that the compiler must keep the calls.
  static ON_DEVICE float compute(const Point *points, uint32_t item) {
    float value = points[item / 4].x;
    if (value < 0) {
      void *block = malloc((size_t)-value);
      value = (float)(uintptr_t)block;
      free(block);
    }
    return value + 1;
  }
};

template <typename Visit> void for_each_idiom(Visit visit) {
  visit(TypePun{});
  visit(ClearedLocal{});
  visit(PassedAssertion{});
  visit(UnreachedPrint{});
  visit(UnreachedAllocation{});
}

template <typename Idiom> Case case_of() {
  return {Idiom::FUNCTION, Idiom::SHAPE, LAUNCHES, "kernels/s", {{PLAIN_SIDE, 1 / 1.03}}};
}

template <typename Idiom> uint64_t count_wrong(const std::vector<float> &results) {
  uint64_t wrong = 0;
  for (uint32_t item = 0; item < ITEMS; item++)
    wrong += results[item] != Idiom::expected(item);
  return wrong;
}

#endif
