// The name of this file puts it last in its program, so these macros reach no other test.
#include <tgmath.h>

#include "harness/test.h"

#define HAS_TYPE(type, call) __builtin_types_compatible_p(type, __typeof__(call))

TEST(a_generic_call_has_the_type_of_its_widest_argument) {
  volatile float single = 2;
  int exponent;
  CHECK(HAS_TYPE(float, sin(single)) && HAS_TYPE(double, sin(1.0)) && HAS_TYPE(double, sin(1)));
  CHECK(HAS_TYPE(float, pow(single, single)) && HAS_TYPE(double, pow(single, 2)));
  CHECK(HAS_TYPE(float, ldexp(single, 2)) && HAS_TYPE(double, fma(single, single, 1.0)));
  CHECK(HAS_TYPE(long, lround(single)) && HAS_TYPE(float, frexp(single, &exponent)));
#if __LDBL_MANT_DIG__ == __DBL_MANT_DIG__
  CHECK(HAS_TYPE(long double, hypot(single, 1.0L)) && sqrt((long double)single) == M_SQRT2);
  CHECK(dadd(single, 1) == 3 && nexttoward(single, 3) == 2 + 0x1p-22F);
#endif
  CHECK(sqrt(single) == (float)M_SQRT2 && sqrt((int)single) == M_SQRT2);
  int count = 1;
  const double size = fabs(count++);
  CHECK(size == 1 && count == 2);
}
