// What every benchmark program has, in CUDA or OpenMP: its cases, their timing, and `main`. It
// defines `run_group`, and is built once for each side. BENCH_OURS (any recipe), BENCH_CUDA (the
// compiler alone) or BENCH_LLVM says with which library. Usage: PROGRAM RESULTS FILTER
#ifndef CGPU_BENCH_RECORD_H
#define CGPU_BENCH_RECORD_H

#include <algorithm>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

// The name of the side that has this compiler and nothing of ours.
#if defined(__NVCC__)
#define PLAIN_SIDE "CUDA"
#elif defined(_OPENMP)
#define PLAIN_SIDE "plain OpenMP"
#else
#define PLAIN_SIDE "plain Clang"
#endif

#if defined(BENCH_OURS)
constexpr const char *SIDE = "cgpu";
#elif defined(BENCH_CUDA)
constexpr const char *SIDE = PLAIN_SIDE;
#else
constexpr const char *SIDE = "LLVM libc";
#endif

// Our rate over that of `peer` in the same case. A ratio with no target is only shown.
struct Comparison {
  const char *peer;
  double target = 0;
  // Whether the peer is the fastest that the card can move these bytes.
  bool is_limit = false;
};

struct Case {
  std::string function;
  std::string shape;
  // How much one run does, in units that have a rate: 1.5 with "GB/s" is 1.5 GB.
  double work;
  const char *unit;
  std::vector<Comparison> comparisons;
  // The name under which other cases may compare themselves with this one.
  const char *side = SIDE;
};

struct Timing {
  double seconds;
  // How far the runs next to the median are apart, as a share of it.
  double spread;
};

struct Outcome {
  double rate;
  double spread;
  // Zero where they are not known.
  int registers;
  unsigned long long wrong;
};

static void run_group();

static FILE *bench_results;
static const char *bench_filter;

static bool is_wanted(const Case &measured) {
  return (measured.function + " " + measured.shape).find(bench_filter) != std::string::npos;
}

// The median of five runs after a warm-up. The last follows a `prepare`, so that its output can be
// checked.
static Timing time_runs(const std::function<void()> &prepare,
                        const std::function<double()> &time_run) {
  prepare();
  time_run();
  std::vector<double> seconds(5);
  for (double &time : seconds) {
    if (&time == &seconds.back())
      prepare();
    time = time_run();
  }
  std::sort(seconds.begin(), seconds.end());
  return {seconds[2], (seconds[3] - seconds[1]) / seconds[2]};
}

// Writes a line of JSON.
static void record(const char *card, const Case &measured, const Outcome &outcome) {
  fprintf(bench_results,
          R"({"card":"%s","function":"%s","shape":"%s","side":"%s","rate":%g,"unit":"%s",)"
          R"("spread":%g,"registers":%d,"wrong":%llu,"comparisons":[)",
          card, measured.function.c_str(), measured.shape.c_str(), measured.side, outcome.rate,
          measured.unit, outcome.spread, outcome.registers, outcome.wrong);
  const char *separator = "";
  for (const Comparison &comparison : measured.comparisons) {
    fprintf(bench_results, R"(%s{"peer":"%s","target":%g,"limit":%s})", separator, comparison.peer,
            comparison.target, comparison.is_limit ? "true" : "false");
    separator = ",";
  }
  fprintf(bench_results, "]}\n");
}

// NOLINTNEXTLINE(misc-definitions-in-headers): a group is one source file.
int main(int count, char **arguments) {
  bench_results = count == 3 ? fopen(arguments[1], "w") : nullptr;
  if (!bench_results) {
    fprintf(stderr, "give a file to write the results to, and a filter, which may be empty\n");
    return 2;
  }
  bench_filter = arguments[2];
  run_group();
  return fclose(bench_results) != 0;
}

#endif
