// Power series, by Horner's rule. Each term is at most half of the one before.
#ifndef CGPU_INTERNAL_MATH_SERIES_H
#define CGPU_INTERNAL_MATH_SERIES_H

#include "pair.h"

// The coefficients are every `stride`th of a table, and each effort takes its own number of them.
struct series {
  const struct pair *table;
  int stride;
  int rough_terms, quick_terms, full_terms;
  // How many of the quick terms need a pair.
  int quick_pairs;
};

MATH_INLINE double series_in_doubles(const struct pair *table, long stride, int terms, double at) {
  double sum = table[stride * (terms - 1)].high;
  for (int index = terms - 2; index >= 0; index--)
    sum = gpu_multiply_add(sum, at, table[stride * index].high);
  return sum;
}

MATH_APART struct pair series_in_pairs(const struct pair *table, int stride, int terms, double high,
                                       double low) {
  struct pair sum = pair_of(0);
#pragma nounroll
  for (int index = stride * (terms - 1); index >= 0; index -= stride)
    sum = pair_step(FULL, (struct pair){high, low}, sum, table[index]);
  return sum;
}

MATH_INLINE struct pair series_sum(enum effort effort, struct series series, struct pair at) {
  const struct pair *table = series.table;
  long stride = series.stride, pairs = series.quick_pairs;
  if (effort == ROUGH)
    return pair_of(series_in_doubles(table, stride, series.rough_terms, at.high));
  if (effort == FULL)
    return series_in_pairs(table, series.stride, series.full_terms, at.high, at.low);
  int small_terms = series.quick_terms - series.quick_pairs;
  struct pair sum =
      pair_of(series_in_doubles(table + stride * pairs, stride, small_terms, at.high));
  for (long index = pairs - 1; index >= 0; index--)
    sum = pair_step(effort, at, sum, table[stride * index]);
  return sum;
}

#endif
