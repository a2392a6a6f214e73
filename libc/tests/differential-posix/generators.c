// The sequences of random and the rand48 family, and the text of strfromd, beside glibc's.
#include "both.h"

TEST(random_agrees_with_glibc_for_every_size_of_state) {
  static _Alignas(4) char ours[2][300], theirs[2][300];
  for (unsigned long round = 0; round_begins(test, round, 400); round++) {
    unsigned seed = random_next(&test->random) >> random_below(test, 32);
    size_t own = round % 2, size = 8 + random_below(test, 292);
    CHECK(OURS(initstate)(seed, ours[own], size) && initstate(seed, theirs[own], size));
    for (int step = 0; step < 100; step++) {
      if (round > 0 && random_one_in(test, 20)) {
        CHECK(OURS(setstate)(ours[!own]) == ours[own] && setstate(theirs[!own]) == theirs[own]);
        own = !own;
      } else if (random_one_in(test, 100)) {
        OURS(srandom)(~seed);
        srandom(~seed);
      }
      CHECK(OURS(random)() == random());
    }
    // glibc's initstate writes to the state in use, which must not be the one that it fills.
    OURS(setstate)(ours[round % 2]);
    setstate(theirs[round % 2]);
    unsigned copy = seed;
    CHECK(OURS(rand_r)(&copy) == rand_r(&seed) && copy == seed);
  }
}

TEST(rand48_agrees_with_glibc) {
  for (unsigned long round = 0; round_begins(test, round, 2000); round++) {
    CHECK(OURS(drand48)() == drand48() && OURS(lrand48)() == lrand48());
    CHECK(OURS(mrand48)() == mrand48());
    unsigned short ours[7], theirs[7];
    for (int part = 0; part < 7; part++)
      ours[part] = theirs[part] = (unsigned short)random_next(&test->random);
    CHECK(OURS(erand48)(ours) == erand48(theirs) && OURS(nrand48)(ours) == nrand48(theirs));
    CHECK(OURS(jrand48)(ours) == jrand48(theirs) && memcmp(ours, theirs, sizeof ours) == 0);
    long seed = (long)random_next(&test->random) * -5;
    if (random_one_in(test, 3)) {
      OURS(lcong48)(ours);
      lcong48(theirs);
    } else if (random_one_in(test, 2)) {
      OURS(srand48)(seed);
      srand48(seed);
    } else {
      CHECK(memcmp(OURS(seed48)(ours), seed48(theirs), 3 * sizeof *ours) == 0);
    }
  }
}

TEST(strfrom_agrees_with_glibc) {
  for (unsigned long round = 0; round_begins(test, round, 3000); round++) {
    static const char *const precisions[] = {"", ".", ".0", ".1", ".07", ".17", ".40"};
    char format[8], ours[64] = "", theirs[64] = "";
    snprintf(format, sizeof format, "%%%s%c", ONE_OF(precisions), "aAeEfFgG"[round % 8]);
    uint32_t bits = random_next(&test->random);
    double real = __builtin_bit_cast(double, (uint64_t)bits << 32 | random_next(&test->random));
    float single = __builtin_bit_cast(float, bits);
    size_t size = random_up_to(test, sizeof ours);
    CHECK(OURS(strfromd)(ours, size, format, real) == strfromd(theirs, size, format, real));
    CHECK(strcmp(ours, theirs) == 0);
    CHECK(OURS(strfromf)(ours, size, format, single) == strfromf(theirs, size, format, single));
    CHECK(strcmp(ours, theirs) == 0);
    long double wide = real / 3.0L;
    CHECK(OURS(strfroml)(ours, size, format, wide) == strfroml(theirs, size, format, wide));
    CHECK(strcmp(ours, theirs) == 0);
  }
}
