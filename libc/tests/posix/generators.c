// Covers: stdlib.h
// Shared state: the generators, and a flag of call_once.
#include <stdlib.h>
#ifdef TEST_ON_GLIBC
#include <threads.h> // C17 has call_once there.
#endif

#include "harness/errors.h"
#include "harness/test.h"

TEST(generators_with_the_callers_state_give_known_numbers) {
  unsigned short state[3] = {0x330e, 1, 0};
  CHECK(nrand48(state) == 89400484 && jrand48(state) == 1952030186);
  CHECK(erand48(state) == 0x1.ab6d29945446p-1);
  CHECK(rand_r(&(unsigned){1}) == 476707713);
}

TEST(shared_generators_give_known_numbers) {
  if (!test_has_one_thread(test))
    return;
  CHECK(random() == 1804289383);
  static _Alignas(4) char small[8];
  char *usual = initstate(1, small, sizeof small);
  CHECK(random() == 1103527590 && !initstate(1, small, 7) && errno_was(EINVAL));
  CHECK(setstate(usual) == small && random() == 846930886);
  srandom(2);
  CHECK(random() == 1505335290);

  lcong48((unsigned short[]){0, 0, 1, 2, 0, 0, 5});
  CHECK(mrand48() == 2 << 16 && seed48((unsigned short[]){0x330e, 1, 0})[0] == 5);
  CHECK(lrand48() == 89400484);
  srand48(1);
  CHECK(lrand48() == 89400484 && mrand48() == 1952030186 && drand48() == 0x1.ab6d29945446p-1);
}

// The last thread to draw compares the sums with those of the same steps taken alone.
TEST(threads_that_share_a_generator_lose_no_step) {
  static unsigned long random_sum, rand48_sum, finished;
  if (test->thread_count == 1) {
    test->not_applicable = true;
    return;
  }
  long drawn = random();
  CHECK(drawn >= 0);
  __atomic_fetch_add(&random_sum, drawn, __ATOMIC_RELAXED);
  __atomic_fetch_add(&rand48_sum, lrand48(), __ATOMIC_RELAXED);
  if (__atomic_add_fetch(&finished, 1, __ATOMIC_ACQ_REL) < test->thread_count)
    return;
  srandom(1);
  unsigned short state[3] = {0};
  unsigned long random_alone = 0, rand48_alone = 0;
  for (unsigned long step = 0; step < test->thread_count; step++) {
    random_alone += random();
    rand48_alone += nrand48(state);
  }
  CHECK(__atomic_load_n(&random_sum, __ATOMIC_RELAXED) == random_alone);
  CHECK(__atomic_load_n(&rand48_sum, __ATOMIC_RELAXED) == rand48_alone);
}

static int first_calls, own_calls[TEST_MAX_THREADS];

static void count_first_call(void) {
  first_calls++;
}

static void count_own_call(void) {
  own_calls[cgpu_thread_index()]++;
}

TEST(call_once_returns_after_the_only_call) {
  static once_flag shared = ONCE_FLAG_INIT;
  once_flag on_stack = ONCE_FLAG_INIT;
  for (int round = 0; round < 2; round++) {
    call_once(&shared, count_first_call);
    call_once(&on_stack, count_own_call);
    CHECK(first_calls == 1 && own_calls[test->thread] == 1);
  }
}
