// A million lines from a million threads, timed until the last byte is written to a file, and the
// time of one call that waits for the host.
#include "bench.h"

#include <unistd.h>

#ifdef BENCH_OURS
#include <cgpu_host.h>
#endif

#define LINE_FORMAT "thread %u of the launch has the value %u\n"

constexpr uint32_t LINES = 1'000'000;

static __global__ void print() {
  if (thread_number() < LINES)
    printf(LINE_FORMAT, thread_number(), noise(thread_number()));
}

static void print_all() {
  launch(print, LINES);
  MUST(cudaDeviceSynchronize());
#ifdef BENCH_OURS
  cgpu_flush();
#endif
  (void)fflush(stdout);
}

// Lines that are damaged, repeated or missing.
static uint64_t count_wrong_lines(FILE *file) {
  std::vector<bool> seen(LINES);
  uint64_t wrong = fseek(file, 0, SEEK_SET) != 0;
  char line[128], expected[128];
  while (fgets(line, sizeof line, file)) {
    const uint32_t thread = strtoul(line + strlen("thread "), nullptr, 10) % LINES;
    snprintf(expected, sizeof expected, LINE_FORMAT, thread, noise(thread));
    wrong += seen[thread] || strcmp(line, expected) != 0;
    seen[thread] = true;
  }
  return wrong + std::count(seen.begin(), seen.end(), false);
}

static void time_lines() {
  FILE *file = nullptr;
  auto redirect = [&] {
    if (file)
      (void)fclose(file);
    file = tmpfile();
    if (!file || dup2(fileno(file), STDOUT_FILENO) < 0) {
      perror("cannot make a temporary file");
      exit(1);
    }
  };
  measure({"printf", "a million threads", 1e-6 * LINES, "million lines/s", {{"CUDA", 1}}},
          {(const void *)print, redirect, print_all, [&] { return count_wrong_lines(file); }});
}

#ifdef BENCH_OURS
constexpr uint32_t CALLS = 10'000;

static __global__ void ask_host() {
  for (uint32_t call = 0; call < CALLS; call++)
    expect(ferror(stderr) == 0);
}
#endif

static void run_group() {
#ifdef BENCH_OURS
  if (cgpu_start() != 0) {
    fprintf(stderr, "cannot start the host services\n");
    exit(1);
  }
  measure({"ferror", "round trips of one thread", 1e-3 * CALLS, "thousand/s", {}},
          {(const void *)ask_host, [] {}, [] { ask_host<<<1, 1>>>(); }, take_failed_expectations});
#else
  MUST(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 512 << 20));
#endif
  time_lines();
}
