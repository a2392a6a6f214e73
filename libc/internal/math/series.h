// Power series, by Horner's rule. Each term is at most half of the one before.
#ifndef CGPU_INTERNAL_MATH_SERIES_H
#define CGPU_INTERNAL_MATH_SERIES_H

#include "pair.h"

// The coefficients are every `stride`th of a table, and each effort takes its own number of them.
struct series {
  const struct pair *table;
  int stride;
  int terms[FULL + 1];
  // How many of them are so large that they need a pair.
  int pairs[FULL + 1];
};

// The terms after the first `long_terms` are so small that short coefficients will do.
MATH_INLINE double series_shortened(const struct pair *table, long stride, int terms,
                                    int long_terms, double at) {
  double sum = 0;
#pragma unroll
  for (int index = terms - 1; index >= 0; index--) {
    double coefficient = table[stride * index].high;
    coefficient = index < long_terms ? coefficient : real_short(coefficient);
    sum = index == terms - 1 ? coefficient : gpu_multiply_add(sum, at, coefficient);
  }
  return sum;
}

MATH_INLINE double series_in_doubles(const struct pair *table, long stride, int terms, double at) {
  return series_shortened(table, stride, terms, terms, at);
}

// The terms from x^first to x^last of e^x, times last! / x^first. The coefficients are whole
// numbers then, which fit into instructions.
MATH_INLINE double series_of_exponential(int first, int last, double at) {
  double sum = 1, coefficient = 1;
  for (int order = last; order > first; order--) {
    coefficient *= order;
    sum = gpu_multiply_add(sum, at, coefficient);
  }
  return sum;
}

MATH_INLINE struct pair series_sum(enum effort effort, struct series series, struct pair at) {
  const struct pair *table = series.table;
  int stride = series.stride, pairs = series.pairs[effort], terms = series.terms[effort];
  struct pair sum =
      pair_of(series_in_doubles(table + (long)stride * pairs, stride, terms - pairs, at.high));
#pragma unroll
  for (long index = pairs - 1; index >= 0; index--)
    sum = pair_step(effort, at, sum, table[stride * index]);
  return sum;
}

#endif
