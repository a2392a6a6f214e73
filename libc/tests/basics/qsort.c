// Covers: qsort_r
// Slow in a crowd: every thread sorts long arrays.
#include <stdlib.h>

#include "harness/test.h"

static int compare_first_bytes(const void *left, const void *right) {
  return *(const unsigned char *)left - *(const unsigned char *)right;
}

// The same for any order of the elements, and for nothing else but by chance.
TEST_HELPER uint32_t sum_of_elements(const char *array, size_t count, size_t size) {
  uint32_t sum = 0;
  for (size_t place = 0; place < count; place++) {
    uint32_t hash = 0;
    for (size_t offset = 0; offset < size; offset++)
      hash = random_next(&hash) + (unsigned char)array[place * size + offset];
    sum += random_next(&hash);
  }
  return sum;
}

TEST_HELPER char patterned_key(struct test *test, size_t pattern, size_t place, size_t count) {
  switch (pattern) {
  case 0:
    return (char)(place * 256 / count);
  case 1:
    return (char)((count - 1 - place) * 256 / count);
  case 2:
    return (char)(smaller_of(place, count - 1 - place) * 256 / count);
  case 3:
    return (char)(place % 7);
  case 4:
    return (char)random_below(test, 1 + count % 3);
  default:
    return (char)random_below(test, 256);
  }
}

struct liar {
  struct test *test;
  const char *array;
  size_t count, size;
  size_t habit;
};

static bool is_element(const struct liar *liar, const void *pointer) {
  size_t offset = (uintptr_t)pointer - (uintptr_t)liar->array;
  return offset < liar->count * liar->size && offset % liar->size == 0;
}

// Always says less, always says greater, or answers at random.
TEST_HELPER int compare_inconsistently(const void *left, const void *right, void *context) {
  const struct liar *liar = context;
  struct test *test = liar->test;
  CHECK(is_element(liar, left) && is_element(liar, right));
  if (liar->habit < 2)
    return liar->habit == 0 ? -1 : 1;
  return (int)random_below(test, 3) - 1;
}

TEST_HELPER void check_sort(struct test *test, bool consistent) {
  static const size_t sizes[] = {1, 2, 3, 4, 4, 8, 12, 16, 24, 48};
  size_t size = sizes[random_below(test, sizeof sizes / sizeof sizes[0])];
  size_t count = test->sweep.length / size;
  char *array = sweep_bytes(test, count * size);
  size_t pattern = random_below(test, 8);
  for (size_t place = 0; place < count; place++)
    array[place * size] = patterned_key(test, pattern, place, count);
  uint32_t sum = sum_of_elements(array, count, size);
  char *expected = sweep_expect(test, array);
  test_note(test, "size", (long)size);

  if (consistent) {
    qsort(array, count, size, compare_first_bytes);
    for (size_t place = 1; place < count; place++)
      CHECK(compare_first_bytes(array + (place - 1) * size, array + place * size) <= 0);
  } else {
    struct liar liar = {test, array, count, size, random_below(test, 4)};
    qsort_r(array, count, size, compare_inconsistently, &liar);
  }
  CHECK(sum_of_elements(array, count, size) == sum);
  reference_copy(expected, array, count * size);
  CHECK(sweep_is_as_expected(test));
}

TEST(qsort_sorts_at_any_size_and_alignment) {
  while (sweep_next(test))
    check_sort(test, true);
}

TEST(qsort_stays_between_guard_pages) {
  while (sweep_next_at_guard_page(test))
    check_sort(test, true);
}

TEST(qsort_r_keeps_every_element_whatever_the_comparator_says) {
#ifdef TEST_ON_GLIBC
  test_skip(test, "glibc compares copies of the elements");
#else
  while (sweep_next(test))
    check_sort(test, false);
#endif
}

// McIlroy's adversary (1999). It gives an element its value as late as it can, and the likely pivot
// the least one left, which makes any plain quicksort quadratic.
enum { ADVERSARY_COUNT = 4096, ADVERSARY_LOGARITHM = 12, UNDECIDED = ADVERSARY_COUNT };

struct adversary {
  short elements[ADVERSARY_COUNT];
  short values[ADVERSARY_COUNT];
  short decided, likely_pivot;
  int direction;
  long comparisons;
};

TEST_HELPER int compare_as_adversary(const void *left, const void *right, void *context) {
  struct adversary *adversary = context;
  short *values = adversary->values;
  short first = *(const short *)left;
  short second = *(const short *)right;
  adversary->comparisons++;
  if (values[first] == UNDECIDED && values[second] == UNDECIDED)
    values[first == adversary->likely_pivot ? first : second] = adversary->decided++;
  if (values[first] == UNDECIDED)
    adversary->likely_pivot = first;
  else if (values[second] == UNDECIDED)
    adversary->likely_pivot = second;
  return adversary->direction * (values[first] - values[second]);
}

TEST(qsort_r_takes_n_log_n_comparisons_against_an_adversary) {
  static struct adversary adversaries[TEST_MAX_THREADS];
  struct adversary *adversary = &adversaries[test->thread];
  // The two directions leave the long range on either side of the pivot.
  for (int direction = -1; direction <= 1; direction += 2) {
    for (int place = 0; place < ADVERSARY_COUNT; place++) {
      adversary->elements[place] = (short)place;
      adversary->values[place] = UNDECIDED;
    }
    adversary->decided = adversary->likely_pivot = 0;
    adversary->direction = direction;
    adversary->comparisons = 0;
    qsort_r(adversary->elements, ADVERSARY_COUNT, sizeof(short), compare_as_adversary, adversary);

    test_note(test, "comparisons", adversary->comparisons);
    CHECK(adversary->comparisons < 5L * ADVERSARY_COUNT * ADVERSARY_LOGARITHM);
    const short *values = adversary->values;
    for (int place = 1; place < ADVERSARY_COUNT; place++)
      CHECK(direction * values[adversary->elements[place - 1]] <
            direction * values[adversary->elements[place]]);
  }
}
