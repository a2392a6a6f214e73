// Prints libc/internal/math/tables.h. docs/math.md gives the command.
#include <stdio.h>
#include <stdlib.h>

#include <mpfr.h>

#include "../internal/math/real.h"

enum { PRECISION = 2000, WIDE_WORDS = 8 };

static mpfr_t value, scratch;

// Takes the nearest double out of `value`.
static double take_double(void) {
  double taken = mpfr_get_d(value, MPFR_RNDN);
  mpfr_sub_d(value, value, taken, MPFR_RNDN);
  return taken;
}

// Takes the next 32 bits out of a `value` that is a fraction.
static unsigned long take_word(void) {
  mpfr_mul_2ui(value, value, 32, MPFR_RNDN);
  unsigned long word = mpfr_get_ui(value, MPFR_RNDZ);
  mpfr_frac(value, value, MPFR_RNDN);
  return word;
}

static void print_double(void) {
  printf("%a", take_double());
}

static void print_pair(void) {
  double high = take_double();
  printf("{%a, %a}", high, take_double());
}

static void print_wide(void) {
  int negative = mpfr_sgn(value) < 0;
  long exponent = mpfr_get_exp(value);
  mpfr_abs(value, value, MPFR_RNDN);
  mpfr_set_exp(value, 0);
  unsigned long words[WIDE_WORDS];
  for (int index = WIDE_WORDS - 1; index >= 0; index--)
    words[index] = take_word();
  for (int index = 0; index < WIDE_WORDS; index++)
    printf("%s0x%08lx", index == 0 ? "{{" : index == 4 ? ",\n    " : ", ", words[index]);
  printf("}, %ld, %d}", exponent, negative);
}

static void pair_constant(const char *name) {
  printf("static const struct pair PAIR_%s = ", name);
  print_pair();
  puts(";");
}

static void wide_constant(const char *name) {
  printf("static const struct wide WIDE_%s =\n  ", name);
  print_wide();
  puts(";");
}

// Prints a constant in both precisions.
static void constant(const char *name) {
  mpfr_set(scratch, value, MPFR_RNDN);
  pair_constant(name);
  mpfr_set(value, scratch, MPFR_RNDN);
  wide_constant(name);
  mpfr_set(value, scratch, MPFR_RNDN);
}

static void table(const char *about, const char *declaration, int count, void (*compute)(int),
                  void (*print)(void)) {
  printf("\n// %s\nstatic const %s[%d] = {\n", about, declaration, count);
  for (int index = 0; index < count; index++) {
    compute(index);
    printf("  ");
    print();
    puts(",");
  }
  puts("};");
}

static void constants(void) {
  mpfr_const_pi(value, MPFR_RNDN);
  constant("PI");
  mpfr_ui_div(value, 1, value, MPFR_RNDN);
  constant("INVERSE_PI");
  mpfr_sqrt(value, value, MPFR_RNDN);
  mpfr_mul_2ui(value, value, 1, MPFR_RNDN);
  constant("TWO_OVER_ROOT_PI");
  mpfr_const_pi(value, MPFR_RNDN);
  mpfr_mul_2ui(value, value, 1, MPFR_RNDN);
  mpfr_sqrt(value, value, MPFR_RNDN);
  mpfr_log(value, value, MPFR_RNDN);
  constant("LOG_ROOT_TWO_PI");
  mpfr_log_ui(value, 10, MPFR_RNDN);
  constant("LOG_TEN");
  mpfr_ui_div(value, 1, value, MPFR_RNDN);
  constant("INVERSE_LOG_TEN");
  mpfr_const_log2(value, MPFR_RNDN);
  constant("LOG_TWO");
  mpfr_ui_div(value, 1, value, MPFR_RNDN);
  constant("INVERSE_LOG_TWO");

  mpfr_const_log2(value, MPFR_RNDN);
  double high = (double)(long)(mpfr_get_d(value, MPFR_RNDN) * 0x1p42) * 0x1p-42;
  mpfr_sub_d(value, value, high, MPFR_RNDN);
  puts("// The high part has 42 bits, so its product with an exponent is exact.");
  printf("static const struct pair PAIR_SHORT_LOG_TWO = {%a, %a};\n", high, take_double());
}

static void inverse_factorial(int index) {
  mpfr_fac_ui(value, index, MPFR_RNDN);
  mpfr_ui_div(value, 1, value, MPFR_RNDN);
}

static void inverse_integer(int index) {
  mpfr_set_ui(value, 1, MPFR_RNDN);
  mpfr_div_ui(value, value, index + 1, MPFR_RNDN);
}

static void erf_term(int index) {
  inverse_factorial(index);
  mpfr_div_ui(value, value, 2 * index + 1, MPFR_RNDN);
}

// The Bernoulli number B(n) is -n * zeta(1 - n).
static void stirling_term(int index) {
  mpfr_set_si(value, -2 * index - 1, MPFR_RNDN);
  mpfr_zeta(value, value, MPFR_RNDN);
  mpfr_div_si(value, value, -2 * index - 1, MPFR_RNDN);
}

static void power_of_two(int index) {
  mpfr_set_d(value, index / 512.0, MPFR_RNDN);
  mpfr_exp2(value, value, MPFR_RNDN);
}

static void print_power(void) {
  double power = mpfr_get_d(value, MPFR_RNDN);
  mpfr_div_d(value, value, power, MPFR_RNDN);
  mpfr_log(value, value, MPFR_RNDN);
  printf("{%a, %a}", power, take_double());
}

static void rough_power(int index) {
  power_of_two(8 * index);
  mpfr_div_ui(value, value, 24, MPFR_RNDN);
  double power = take_double();
  mpfr_set_d(value, real_with_top(power, real_top(power) - (index << 14)), MPFR_RNDN);
}

enum { SINE_TERMS = 7, LONG_SINE_TERMS = 5 };

// The highest coefficient of the polynomial that equals sin(pi x) / x, less the terms already
// `known`, at Chebyshev's points for x^2 up to 1/4. So each coefficient makes up for the rounding
// of the higher ones.
static double sine_coefficient(int degree, const double *known) {
  // Those of a lower degree are the first few, so they are in an order that spreads them.
  static const int order_of_points[SINE_TERMS] = {3, 0, 6, 2, 5, 1, 4};
  double points[SINE_TERMS];
  for (int index = 0; index <= degree; index++) {
    mpfr_set_ui(value, 2 * order_of_points[index] + 1, MPFR_RNDN);
    mpfr_cosu(value, value, 4L * SINE_TERMS, MPFR_RNDN);
    points[index] = (float)(1 + mpfr_get_d(value, MPFR_RNDN)) / 8;
  }
  mpfr_t sum;
  mpfr_init2(sum, PRECISION);
  mpfr_set_ui(sum, 0, MPFR_RNDN);
  for (int index = 0; index <= degree; index++) {
    mpfr_set_d(scratch, points[index], MPFR_RNDN);
    mpfr_sqrt(scratch, scratch, MPFR_RNDN);
    mpfr_sinpi(value, scratch, MPFR_RNDN);
    mpfr_div(value, value, scratch, MPFR_RNDN);
    for (int order = degree + 1; order < SINE_TERMS; order++) {
      mpfr_set_d(scratch, points[index], MPFR_RNDN);
      mpfr_pow_ui(scratch, scratch, order, MPFR_RNDN);
      mpfr_mul_d(scratch, scratch, known[order], MPFR_RNDN);
      mpfr_sub(value, value, scratch, MPFR_RNDN);
    }
    for (int other = 0; other <= degree; other++)
      if (other != index)
        mpfr_div_d(value, value, points[index] - points[other], MPFR_RNDN);
    mpfr_add(sum, sum, value, MPFR_RNDN);
  }
  double coefficient = mpfr_get_d(sum, MPFR_RNDN);
  mpfr_clear(sum);
  return degree < LONG_SINE_TERMS ? coefficient : real_short(coefficient);
}

static void rough_sine_term(int index) {
  double known[SINE_TERMS];
  for (int degree = SINE_TERMS - 1; degree >= index; degree--)
    known[degree] = sine_coefficient(degree, known);
  mpfr_set_d(value, known[index], MPFR_RNDN);
}

static void sine(int index) {
  mpfr_set_d(value, index / 256.0, MPFR_RNDN);
  mpfr_sinpi(value, value, MPFR_RNDN);
}

static void arctangent(int index) {
  mpfr_set_d(value, index / 128.0, MPFR_RNDN);
  mpfr_atan(value, value, MPFR_RNDN);
}

// Leaves the slope in `scratch`.
static void erf_step(int index) {
  mpfr_set_d(scratch, index * index / -4096.0, MPFR_RNDN);
  mpfr_exp(scratch, scratch, MPFR_RNDN);
  mpfr_const_pi(value, MPFR_RNDN);
  mpfr_rec_sqrt(value, value, MPFR_RNDN);
  mpfr_mul(scratch, scratch, value, MPFR_RNDN);
  mpfr_mul_2ui(scratch, scratch, 1, MPFR_RNDN);
  mpfr_set_d(value, index / 64.0, MPFR_RNDN);
  mpfr_erf(value, value, MPFR_RNDN);
}

static void print_erf_step(void) {
  printf("{%a, %a}", mpfr_get_d(value, MPFR_RNDN), mpfr_get_d(scratch, MPFR_RNDN));
}

static void print_erf_low_parts(void) {
  take_double();
  mpfr_sub_d(scratch, scratch, mpfr_get_d(scratch, MPFR_RNDN), MPFR_RNDN);
  print_erf_step();
}

static void scaled_erfc(int index) {
  mpfr_set_d(value, index / 8.0, MPFR_RNDN);
  mpfr_sqr(scratch, value, MPFR_RNDN);
  mpfr_exp(scratch, scratch, MPFR_RNDN);
  mpfr_erfc(value, value, MPFR_RNDN);
  mpfr_mul(value, value, scratch, MPFR_RNDN);
}

// The logarithm's intervals are equally long in the bits of a double, and 1 is inside one of them.
static double interval_start(int index) {
  double steps = index - 149.5;
  return 1 + steps * (steps < 0 ? 0x1p-9 : 0x1p-8);
}

// So short that a product with a number of the interval, less 1, is exactly a double.
static double short_reciprocal(int index) {
  double start = interval_start(index), end = interval_start(index + 1);
  double grid = start < 1 ? 256 : 512;
  double reciprocal = (double)(long)(2 * grid / (start + end) + 0.5) / grid;
  if (1 - start * reciprocal >= 0x1p-8 || end * reciprocal - 1 >= 0x1p-8)
    abort();
  return reciprocal;
}

static double step_reciprocal;

static void step_logarithm(int index) {
  step_reciprocal = short_reciprocal(index);
  mpfr_set_d(value, step_reciprocal, MPFR_RNDN);
  mpfr_ui_div(value, 1, value, MPFR_RNDN);
  mpfr_log(value, value, MPFR_RNDN);
}

static void print_step(void) {
  printf("{%a, %a}", step_reciprocal, take_double());
}

static void print_low_part(void) {
  take_double();
  print_double();
}

static void turn_words(void) {
  enum { COUNT = 46 };
  mpfr_const_pi(value, MPFR_RNDN);
  mpfr_ui_div(value, 1, value, MPFR_RNDN);
  mpfr_div_2ui(value, value, 65, MPFR_RNDN);
  puts("\n// Two words of zeros, and then the fraction 1 / (2 pi).");
  printf("static const uint32_t TURNS_IN_A_RADIAN[%d] = {", COUNT);
  for (int index = 0; index < COUNT; index++)
    printf("%s0x%08lx,", index % 8 ? " " : "\n  ", take_word());
  puts("\n};");
}

int main(void) {
  mpfr_inits2(PRECISION, value, scratch, NULL);
  puts("// Generated by libc/generators/tables.c. Do not edit.\n"
       "#ifndef CGPU_INTERNAL_MATH_TABLES_H\n#define CGPU_INTERNAL_MATH_TABLES_H\n\n"
       "#include \"numbers.h\"\n\n// clang-format off");
  constants();
  table("1 / n!", "struct pair INVERSE_FACTORIALS", 20, inverse_factorial, print_pair);
  table("1 / (n + 1)", "struct pair INVERSE_INTEGERS", 13, inverse_integer, print_pair);
  table("1 / (n! (2n + 1))", "struct pair ERF_SERIES", 15, erf_term, print_pair);
  table("B(2n + 2) / ((2n + 2) (2n + 1))", "struct pair STIRLING_SERIES", 16, stirling_term,
        print_pair);
  table("The same", "struct wide WIDE_STIRLING_SERIES", 20, stirling_term, print_wide);
  table("2^(n / 512)", "_Alignas(16) struct power_step FRACTIONAL_POWERS", 512, power_of_two,
        print_power);
  table("2^(n / 64) / 4!, with n << 14 taken from its top, so that one addition also scales it",
        "_Alignas(128) double ROUGH_POWERS", 64, rough_power, print_double);
  table("sin(pi x) / x in powers of x^2, for x up to 1/2", "struct pair ROUGH_SINE", SINE_TERMS,
        rough_sine_term, print_pair);
  table("A reciprocal for each interval, and the logarithm of its inverse",
        "_Alignas(16) struct logarithm_step LOGARITHM_STEPS", 256, step_logarithm, print_step);
  table("The low parts of those logarithms", "double LOGARITHM_LOW_PARTS", 256, step_logarithm,
        print_low_part);
  table("sin(n pi / 256)", "_Alignas(16) struct pair SINES", 384, sine, print_pair);
  table("atan(n / 128)", "_Alignas(16) struct pair ARCTANGENTS", 129, arctangent, print_pair);
  table("erfc(x) exp(x^2), for x = n / 8", "_Alignas(16) struct pair SCALED_ERFC", 221, scaled_erfc,
        print_pair);
  table("erf(n / 64), and its slope", "_Alignas(16) struct erf_step ERF_STEPS", 385, erf_step,
        print_erf_step);
  table("Their low parts", "_Alignas(16) struct erf_step ERF_LOW_PARTS", 385, erf_step,
        print_erf_low_parts);
  turn_words();
  puts("// clang-format on\n\n#endif");
}
