// Parsing and formatting. Each thread has one number, and a slot for its text. The host's C library
// makes the texts and gives the expected results.
#include "bench.h"

#include <cmath>
#include <random>

constexpr uint32_t THREADS = 1U << 20;

struct Slot {
  char text[32];
};

static __global__ void parse_real(const Slot *slots, double *values) {
  values[thread_number()] = strtod(slots[thread_number()].text, nullptr);
}

static __global__ void parse_whole(const Slot *slots, long *values) {
  values[thread_number()] = strtol(slots[thread_number()].text, nullptr, 10);
}

// A format may use the value twice.
template <typename Value>
static __global__ void print(Slot *slots, const char *format, const Value *values) {
  Value value = values[thread_number()];
  snprintf(slots[thread_number()].text, sizeof(Slot), format, value, value);
}

// Values whose logarithms are spread evenly, so that their lengths vary within a warp.
template <typename Value> static std::vector<Value> draw(double least_power, double most_power) {
  std::mt19937_64 generator(1); // NOLINT(cert-msc51-cpp): every side needs the same values.
  std::uniform_real_distribution<double> power(least_power, most_power);
  std::vector<Value> values(THREADS);
  for (Value &value : values)
    value = (Value)(std::pow(10.0, power(generator)) * (generator() % 4 ? 1 : -1));
  return values;
}

template <typename Value>
static std::vector<Slot> print_on_host(const char *format, const std::vector<Value> &values) {
  std::vector<Slot> slots(THREADS);
  for (uint32_t index = 0; index < THREADS; index++)
    snprintf(slots[index].text, sizeof(Slot), format, values[index], values[index]);
  return slots;
}

static Case against_peer(const char *function, const char *shape) {
  return {function, shape, 1e-6 * THREADS, "million/s", {{"LLVM libc", 1.5}}};
}

template <typename Value>
static void time_parsing(const Case &measured, void (*kernel)(const Slot *, Value *),
                         const char *format, const std::vector<Value> &values) {
  const std::vector<Slot> texts = print_on_host(format, values);
  DeviceArray<Slot> slots(texts);
  DeviceArray<Value> parsed(THREADS);
  auto count_wrong = [&] {
    const std::vector<Value> results = parsed.read(THREADS);
    uint64_t wrong = 0;
    for (uint32_t index = 0; index < THREADS; index++)
      wrong += results[index] != (Value)strtod(texts[index].text, nullptr);
    return wrong;
  };
  measure(measured, {(const void *)kernel,
                     [&] { MUST(cudaMemset(parsed.data, 0x7f, THREADS * sizeof(Value))); },
                     [&] { launch(kernel, THREADS, slots.data, parsed.data); }, count_wrong});
}

template <typename Value>
static void time_printing(const Case &measured, const char *format,
                          const std::vector<Value> &values) {
  DeviceArray<char> device_format(std::vector<char>(format, format + strlen(format) + 1));
  DeviceArray<Value> device_values(values);
  DeviceArray<Slot> slots(THREADS);
  auto count_wrong = [&] {
    const std::vector<Slot> results = slots.read(THREADS), expected = print_on_host(format, values);
    uint64_t wrong = 0;
    for (uint32_t index = 0; index < THREADS; index++)
      wrong += strncmp(results[index].text, expected[index].text, sizeof(Slot)) != 0;
    return wrong;
  };
  measure(
      measured,
      {(const void *)print<Value>,
       [&] { MUST(cudaMemset(slots.data, '?', THREADS * sizeof(Slot))); },
       [&] { launch(print<Value>, THREADS, slots.data, device_format.data, device_values.data); },
       count_wrong});
}

static void run_group() {
  const std::vector<double> reals = draw<double>(-3, 6);
  time_parsing(against_peer("strtod", "17 digits"), parse_real, "%.17g", reals);
  time_parsing(against_peer("strtod", "6 decimals"), parse_real, "%.6f", reals);
  time_parsing(against_peer("strtod", "2 decimals"), parse_real, "%.2f", reals);
  time_parsing(against_peer("strtol", "1 to 15 digits"), parse_whole, "%ld", draw<long>(0, 15));
  time_parsing(against_peer("strtol", "1 to 4 digits"), parse_whole, "%ld", draw<long>(0, 4));
  time_printing(against_peer("snprintf", "%d, 1 to 9 digits"), "%d", draw<int>(0, 9));
  time_printing(against_peer("snprintf", "%d, 1 to 3 digits"), "%d", draw<int>(0, 3));
  time_printing(against_peer("snprintf", "id=%d h=%08x"), "id=%d h=%08x", draw<int>(0, 9));
#ifdef BENCH_OURS
  // The peer's GPU build formats no floating point.
  for (const char *format : {"%f", "%e", "%.17g"})
    time_printing({"snprintf", format, 1e-6 * THREADS, "million/s", {}}, format, reals);
#endif
}
