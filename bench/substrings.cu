// strstr on the needles that make a simple search quadratic. With haystack and needle both 16 times
// as long, a linear search keeps its rate and a quadratic one falls to a sixteenth.
#include "bench.h"

constexpr uint32_t THREADS = 1U << 18;

static __global__ void work(const char *haystack, const char *needle, uint32_t *results) {
  results[thread_number()] = (uint32_t)(strstr(haystack, needle) - haystack);
}

static __global__ void check(const uint32_t *results, uint32_t expected) {
  expect(results[thread_number()] == expected);
}

// Both are all `a` but for one `b`. The needle is half as long, and matches at the very end.
static void search(const char *shape, double b_place, uint32_t length, const char *side) {
  uint32_t match = length / 2;
  std::vector<char> text(length + 1, 'a');
  text[match + (uint32_t)(b_place * (match - 1))] = 'b';
  text[length] = '\0';
  DeviceArray<char> haystack(text);
  DeviceArray<uint32_t> results(THREADS);
  measure({"strstr", shape, 1e-9 * THREADS * length, "GB/s", {{"cgpu at 512", 0.5}}, side},
          {(const void *)work,
           [&] { MUST(cudaMemset(results.data, 0, THREADS * sizeof(uint32_t))); },
           [&] { launch(work, THREADS, haystack.data, haystack.data + match, results.data); },
           [&] {
             launch(check, THREADS, results.data, match);
             return take_failed_expectations();
           }});
}

static void run_group() {
  for (auto [shape, b_place] : {std::pair{"a..ab in 8192", 1.0}, std::pair{"a..b..a in 8192", 0.5},
                                std::pair{"ba..a in 8192", 0.0}}) {
    search(shape, b_place, 8192, SIDE);
    search(shape, b_place, 512, "cgpu at 512");
  }
}
