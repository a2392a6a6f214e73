// Covers: search.h
#include <search.h>

#include "harness/errors.h"
#include "harness/test.h"

// A key is a number.
static int order_keys(const void *left, const void *right) {
  return (left > right) - (left < right);
}

// What each thread's walk has met: a bit for each key, and whether all was as it should be.
static struct walk {
  uint32_t keys;
  bool is_wrong;
} walks[TEST_MAX_THREADS];

static void visit_in_order(const void *node, VISIT when, int depth) {
  struct walk *walk = &walks[cgpu_thread_index()];
  uint32_t bit = 1U << *(const uintptr_t *)node;
  if (when == postorder || when == leaf) {
    walk->is_wrong |= bit <= walk->keys || depth > 7;
    walk->keys |= bit;
  }
}

static void release_key(void *key) {
  walks[cgpu_thread_index()].keys ^= 1U << (uintptr_t)key;
}

TEST(a_tree_holds_what_was_added_and_not_deleted) {
  void *root = NULL;
  uint32_t held = 0;
  for (uintptr_t step = 0; step < 16 + 600 / test->thread_count; step++) {
    // Rising keys come first, which only a tree that balances itself keeps shallow.
    uintptr_t key = step < 12 ? step : random_below(test, 32);
    bool is_held = held >> key & 1;
    CHECK((tfind((void *)key, &root, order_keys) != NULL) == is_held);
    if (step < 12 || random_one_in(test, 2)) {
      CHECK(*(uintptr_t *)tsearch((void *)key, &root, order_keys) == key);
      held |= 1U << key;
    } else {
      CHECK((tdelete((void *)key, &root, order_keys) != NULL) == is_held);
      held &= ~(1U << key);
    }
  }
  const struct walk *walk = &walks[test->thread];
  twalk(root, visit_in_order);
  CHECK(walk->keys == held && !walk->is_wrong);
  tdestroy(root, release_key);
  CHECK(walk->keys == 0);
}

TEST(the_hash_table_keeps_the_first_value_of_a_key) {
  if (!test_has_one_thread(test))
    return;
  static char keys[] = "abcdefg";
  CHECK(hcreate(7));
  for (char *key = keys; *key != '\0'; key++)
    CHECK(hsearch((ENTRY){key, key}, ENTER));
  CHECK(hsearch((ENTRY){"efg", NULL}, ENTER)->data == keys + 4);
  CHECK(hsearch((ENTRY){"g", NULL}, FIND)->data == keys + 6);
  CHECK(!hsearch((ENTRY){"ef", NULL}, FIND) && errno_was(ESRCH));
  hdestroy();
  CHECK(hcreate(1) && !hsearch((ENTRY){"g", NULL}, FIND));
  hdestroy();
}

static int order_letters(const void *left, const void *right) {
  return *(const char *)left - *(const char *)right;
}

TEST(arrays_and_lists_gain_and_lose_elements) {
  char letters[4] = "ab";
  size_t count = 2;
  CHECK(!lfind("c", letters, &count, 1, order_letters));
  CHECK(lsearch("b", letters, &count, 1, order_letters) == letters + 1 && count == 2);
  CHECK(lsearch("c", letters, &count, 1, order_letters) == letters + 2 && count == 3);
  CHECK(lfind("c", letters, &count, 1, order_letters) == letters + 2);
  struct link {
    struct link *next, *previous;
  } first, middle, last;
  insque(&first, NULL);
  insque(&last, &first);
  insque(&middle, &first);
  CHECK(first.next == &middle && last.previous == &middle && !first.previous && !last.next);
  remque(&middle);
  CHECK(first.next == &last && last.previous == &first);
}
