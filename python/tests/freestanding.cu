// What NVRTC gets in place of a compiler's own headers, against values worked out from the types.
#include <cgpu.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if CGPU_VERSION != RELEASE || INT64_MAX <= UINT32_MAX || LONG_MIN >= INT_MIN
#error "the preprocessor cannot read these"
#endif

template <class Signed, class Unsigned>
constexpr bool are_limits(long long least, long long most, unsigned long long all) {
  return sizeof(Signed) == sizeof(Unsigned) && all == Unsigned(-1) && most == Signed(all / 2) &&
         least == -most - 1;
}

static_assert(are_limits<int8_t, uint8_t>(INT8_MIN, INT8_MAX, UINT8_MAX));
static_assert(are_limits<int16_t, uint16_t>(INT16_MIN, INT16_MAX, UINT16_MAX));
static_assert(are_limits<int32_t, uint32_t>(INT32_MIN, INT32_MAX, UINT32_MAX));
static_assert(are_limits<int64_t, uint64_t>(INT64_MIN, INT64_MAX, UINT64_MAX));
static_assert(are_limits<ptrdiff_t, size_t>(PTRDIFF_MIN, PTRDIFF_MAX, SIZE_MAX));
static_assert(are_limits<signed char, unsigned char>(SCHAR_MIN, SCHAR_MAX, UCHAR_MAX));
static_assert(are_limits<short, unsigned short>(SHRT_MIN, SHRT_MAX, USHRT_MAX));
static_assert(are_limits<int, unsigned>(INT_MIN, INT_MAX, UINT_MAX));
static_assert(are_limits<long, unsigned long>(LONG_MIN, LONG_MAX, ULONG_MAX));
static_assert(are_limits<long long, unsigned long long>(LLONG_MIN, LLONG_MAX, ULLONG_MAX));
static_assert((CHAR_MIN < 0) == (char(-1) < 0));

static_assert(FLT_MAX == 0x1.fffffep127F && FLT_MIN == 0x1p-126F && FLT_EPSILON == 0x1p-23F);
static_assert(DBL_MAX == 0x1.fffffffffffffp1023 && DBL_MIN == 0x1p-1022 && DBL_EPSILON == 0x1p-52);
static_assert(M_PI == 0x1.921fb54442d18p1 && M_E == 0x1.5bf0a8b145769p1);

constexpr bool are_equal(const char *left, const char *right) {
  while (*left && *left == *right)
    left++, right++;
  return *left == *right;
}

static_assert(are_equal(PRIx32, "x") && are_equal(SCNu8, "hhu"));
#ifdef __CUDACC_RTC__
static_assert(are_equal(PRId64, "lld"));
#endif

struct Pair {
  char first;
  double second;
};

static_assert(offsetof(Pair, second) == 8);

__global__ void use(double *out) {
  *out = *out < HUGE_VAL ? INFINITY : NAN;
}
