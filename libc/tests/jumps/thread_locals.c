#include "harness/test.h"

struct settings {
  char letter;
  double scale;
  const char *name;
  short table[5];
};

static _Thread_local int own_zero;
static _Thread_local char own_letter = 'x';
static _Thread_local _Alignas(512) char own_page[3] = {1, 2, 3};
static __thread struct settings own_settings = {'s', 2.5, "name", {1, 2, 3, 4, 5}};
static _Thread_local const int own_constant = 9;
static _Thread_local unsigned long own_number, own_row[4];

TEST(thread_locals_start_with_their_values) {
  CHECK(own_zero++ == 0 && own_letter++ == 'x' && own_page[2]++ == 3);
  CHECK(own_settings.letter == 's' && own_settings.scale == 2.5 && own_settings.name[3] == 'e');
  CHECK(own_settings.table[4]++ == 5 && own_settings.table[test->thread % 4] < 5);
  const int *volatile constant = &own_constant;
  CHECK(*constant == 9);
}

TEST(thread_locals_are_aligned) {
  volatile uintptr_t page = (uintptr_t)own_page, settings = (uintptr_t)&own_settings;
  CHECK(page % 512 == 0 && settings % _Alignof(struct settings) == 0);
}

TEST_HELPER int count_calls(void) {
  static _Thread_local int calls = 10;
  return ++calls;
}

TEST(thread_locals_in_a_function_last_between_calls) {
  for (int call = 1; call <= 1 + (int)(test->thread % 4); call++)
    CHECK(count_calls() == 10 + call);
}

TEST(thread_locals_have_an_address_for_each_thread) {
  static uintptr_t addresses[TEST_MAX_THREADS];
  own_number = test->thread;
  __atomic_store_n(&addresses[test->thread], (uintptr_t)&own_number, __ATOMIC_RELAXED);
#if defined(__NVPTX__) || defined(__AMDGCN__)
  const unsigned long compared = test->thread_count;
#else
  // The host may use the memory of a thread that has ended again, but the first thread lasts.
  const unsigned long compared = 1;
#endif
  for (unsigned long thread = 0; thread < compared; thread++) {
    uintptr_t address = __atomic_load_n(&addresses[thread], __ATOMIC_RELAXED);
    CHECK((address == (uintptr_t)&own_number) == (thread == test->thread));
  }
  CHECK(__atomic_add_fetch(&own_number, 1, __ATOMIC_RELAXED) == test->thread + 1);
}

// The optimiser would like to make a table of this.
TEST_HELPER unsigned long *choose_own(unsigned long choice) {
  switch (choice) {
  case 0:
    return &own_row[2];
  case 1:
    return &own_number;
  case 2:
    return &own_row[0];
  case 3:
    return &own_row[3];
  default:
    return &own_row[1];
  }
}

TEST_HELPER void fill_through(unsigned long *const *places, unsigned long first) {
  for (unsigned long index = 0; index < 5; index++)
    *places[index] = first + index;
}

TEST(thread_locals_are_reached_through_tables_of_addresses) {
  unsigned long *const places[] = {&own_row[2], &own_number, own_row, own_row + 3, &own_row[1]};
  fill_through(places, test->thread * 10);
  for (unsigned long choice = 0; choice < 5; choice++)
    CHECK(*choose_own(choice) == test->thread * 10 + choice);
  CHECK(own_number == test->thread * 10 + 1 && own_row[3] == test->thread * 10 + 3);
}
