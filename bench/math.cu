// The correctly rounded functions, beside CUDA's own. Each lane has its own random arguments.
#include "bench.h"

#ifdef BENCH_OURS
#include <cgpu_math.h>
#define IN_DOUBLE(name) cr_##name
#define IN_FLOAT(name) cr_##name##f
#define SIDES __host__ __device__
#else
#include "vendor_math.h"
#define IN_DOUBLE(name) vendor_##name
#define IN_FLOAT(name) vendor_##name
#define SIDES __device__
#endif

// Each with its arguments, and the range of the first.
// clang-format off
#define FUNCTIONS(X)                                                                               \
  X(exp, (x), -20, 20)       X(exp2, (x), -20, 20)     X(exp10, (x), -9, 9)                        \
  X(expm1, (x), -5, 5)       X(exp2m1, (x), -5, 5)     X(exp10m1, (x), -2, 2)                      \
  X(log, (x), 0.01, 100)     X(log2, (x), 0.01, 100)   X(log10, (x), 0.01, 100)                    \
  X(log1p, (x), -0.9, 9)     X(log2p1, (x), -0.9, 9)   X(log10p1, (x), -0.9, 9)                    \
  X(sin, (x), -10, 10)       X(cos, (x), -10, 10)      X(tan, (x), -10, 10)                        \
  X(sinpi, (x), -3, 3)       X(cospi, (x), -3, 3)      X(tanpi, (x), -3, 3)                        \
  X(asin, (x), -0.99, 0.98)  X(acos, (x), -0.99, 0.98) X(atan, (x), -9, 9)                         \
  X(asinpi, (x), -0.99, 0.98) X(acospi, (x), -0.99, 0.98) X(atanpi, (x), -9, 9)                    \
  X(atan2, (x, y), -9, 9)    X(atan2pi, (x, y), -9, 9) X(hypot, (x, y), -9, 9)                     \
  X(sinh, (x), -5, 5)        X(cosh, (x), -5, 5)       X(tanh, (x), -5, 5)                         \
  X(asinh, (x), -9, 9)       X(acosh, (x), 1.01, 20)   X(atanh, (x), -0.99, 0.98)                  \
  X(sqrt, (x), 0.01, 100)    X(rsqrt, (x), 0.01, 100)  X(cbrt, (x), 0.01, 100)                     \
  X(pow, (x, y), 0.01, 100)  X(powr, (x, y), 0.01, 100)                                            \
  X(pown, (x, count), 0.5, 9) X(rootn, (x, count), 0.5, 9) X(compoundn, (x, count), -0.5, 2)       \
  X(erf, (x), -3, 3)         X(erfc, (x), -3, 6)       X(tgamma, (x), 0.1, 20) X(lgamma, (x), 0.1, 20)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments bring their own.
#define AS_CLASS(name, arguments, low, high)                                                       \
  struct Of_##name {                                                                               \
    static constexpr double LOW = (low), HIGH = (high);                                            \
    static SIDES double at(double x, [[maybe_unused]] double y,                                    \
                           [[maybe_unused]] long long count) {                                     \
      return IN_DOUBLE(name) arguments;                                                            \
    }                                                                                              \
    static SIDES float at(float x, [[maybe_unused]] float y, [[maybe_unused]] long long count) {   \
      return IN_FLOAT(name) arguments;                                                             \
    }                                                                                              \
  };
// NOLINTEND(bugprone-macro-parentheses)
FUNCTIONS(AS_CLASS)

constexpr uint32_t THREADS = 1U << 21, CALLS = 256, CHECKED = 1U << 10;
constexpr size_t ARRAY_BYTES = 1U << 30;

// It has one rounding, so the host and the device get the same.
template <typename Real> __host__ __device__ Real between(double low, double high, uint32_t seed) {
  return (Real)fma(noise(seed) * 0x1p-32, high - low, low);
}

template <typename Function, typename Real> SIDES Real sum_of_calls(uint32_t thread) {
  Real x = between<Real>(Function::LOW, Function::HIGH, thread), y = between<Real>(-5, 5, ~thread);
  Real sum = 0;
  // Both arguments change, so that no part of a call can leave the loop.
  for (uint32_t call = 0; call < CALLS; call++, x += (Real)3e-5, y += (Real)3e-5)
    sum += Function::at(x, y, 2 + thread % 8 + call % 2);
  return sum;
}

template <typename Function, typename Real> static __global__ void in_registers(Real *results) {
  results[thread_number()] = sum_of_calls<Function, Real>(thread_number());
}

template <typename Function, typename Real> static __global__ void fill(Real *values) {
  values[thread_number()] = between<Real>(Function::LOW, Function::HIGH, thread_number());
}

// Each thread has 16 bytes, as a kernel that is bound by memory would.
template <typename Real> struct alignas(16) Block {
  Real at[16 / sizeof(Real)];
};

template <typename Function, typename Real>
static __global__ void over_array(const Block<Real> *values, Block<Real> *results, Real y) {
  Block<Real> block = values[thread_number()];
#pragma unroll
  for (Real &value : block.at)
    value = Function::at(value, y, 0);
  results[thread_number()] = block;
}

// Ours must give the host's bits. CUDA's need only give numbers.
#ifdef BENCH_OURS
#define IS_RIGHT(result, on_host) ((result) == (on_host))
#else
#define IS_RIGHT(result, on_host) ((result) == (result))
#endif

// `most` is the target, as our time over CUDA's.
template <typename Function, typename Real>
static void time_in_registers(const char *name, double most) {
  const DeviceArray<Real> results(THREADS);
  auto count_wrong = [&] {
    uint64_t wrong = 0;
    uint32_t thread = 0;
    for (Real result : results.read(CHECKED)) {
      wrong += !IS_RIGHT(result, (sum_of_calls<Function, Real>(thread)));
      thread++;
    }
    return wrong;
  };
  measure({name, "in registers", 1e-9 * THREADS * CALLS, "billion/s", {{"CUDA", 1 / most}}},
          {(const void *)in_registers<Function, Real>,
           [&] { MUST(cudaMemset(results.data, 0xff, CHECKED * sizeof(Real))); },
           [&] { launch(in_registers<Function, Real>, THREADS, results.data); }, count_wrong});
}

template <typename Function, typename Real>
static void time_over_array(const char *name, double most) {
  const uint32_t count = ARRAY_BYTES / sizeof(Real);
  const Real y = 2.4;
  const DeviceArray<Real> values(count), results(count);
  auto prepare = [&] {
    launch(fill<Function, Real>, count, values.data);
    MUST(cudaMemset(results.data, 0xff, ARRAY_BYTES));
  };
  auto run = [&] {
    launch(over_array<Function, Real>, ARRAY_BYTES / 16, (const Block<Real> *)values.data,
           (Block<Real> *)results.data, y);
  };
  auto count_wrong = [&] {
    const std::vector<Real> given = values.read(CHECKED * CALLS), got = results.read(given.size());
    uint64_t wrong = 0;
    for (size_t index = 0; index < got.size(); index++)
      wrong += !IS_RIGHT(got[index], Function::at(given[index], y, 0));
    return wrong;
  };
  measure({name, "over an array", 1e-9 * count, "billion/s", {{"CUDA", 1 / most}}},
          {(const void *)over_array<Function, Real>, prepare, run, count_wrong});
}

static double target_in_registers(const std::string &name) {
  const std::pair<const char *, double> own[] = {{"log", 1},   {"pow", 1},    {"powf", 1.1},
                                                 {"exp", 1.4}, {"logf", 1.6}, {"sinf", 1.6},
                                                 {"sin", 1.8}, {"expf", 3}};
  for (const auto &[function, most] : own)
    if (name == function)
      return most;
  return 2;
}

static void run_group() {
  time_over_array<Of_exp, double>("exp", 1.05);
  time_over_array<Of_exp, float>("expf", 1.05);
  time_over_array<Of_log, double>("log", 1.05);
  time_over_array<Of_log, float>("logf", 1.05);
  time_over_array<Of_sin, double>("sin", 1.2);
  time_over_array<Of_sin, float>("sinf", 1.05);
  time_over_array<Of_pow, double>("pow", 1.05);
  time_over_array<Of_pow, float>("powf", 1.1);
#define AS_TIMINGS(name, ...)                                                                      \
  time_in_registers<Of_##name, double>(#name, target_in_registers(#name));                         \
  time_in_registers<Of_##name, float>(#name "f", target_in_registers(#name "f"));
  FUNCTIONS(AS_TIMINGS)
}
