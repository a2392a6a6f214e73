// The copies, fills and comparisons that a warp or a block makes together.
// Covers: cgpu_block_compare cgpu_block_copy cgpu_block_fill
// Covers: cgpu_warp_compare cgpu_warp_copy cgpu_warp_fill
// Not on glibc: it has no such functions.
// Shared state: the buffers of a block.
#define TEST_HAS_NO_TURNS
#include "harness/test.h"
#include "src/string/team.h"

// A block's longest range takes it several steps.
enum { ROOM_FOR_THREAD = 300, SPARE_ROOM = 1200, CASES = 24 };

// The threads of one call. Each writes and checks every `size`th byte, so a missing barrier shows.
struct group {
  bool is_block;
  size_t rank, size, room;
  char *bytes;
  // The same in all of them.
  uint32_t random;
};

TEST_HELPER struct group group_of(struct test *test, bool is_block) {
  static char rooms[TEST_MAX_THREADS][2 * (ROOM_FOR_THREAD + SPARE_ROOM)];
  struct team team = is_block ? team_of_block() : team_of_warp();
  size_t first = test->thread - team.rank;
  return (struct group){is_block,     team.rank,
                        team.size,    (size_t)team.size * ROOM_FOR_THREAD + SPARE_ROOM,
                        rooms[first], (uint32_t)first};
}

TEST_HELPER size_t group_below(struct group *group, size_t bound) {
  return random_next(&group->random) % bound;
}

// Often tiny, and often a multiple of 16.
TEST_HELPER size_t group_size_below(struct group *group, size_t bound) {
  size_t size = group_below(group, group_below(group, 3) == 0 ? 40 : bound);
  return group_below(group, 3) == 0 ? size / 16 * 16 : size;
}

static inline char group_byte(uint32_t seed, size_t place) {
  seed += (uint32_t)place;
  return (char)random_next(&seed);
}

TEST_HELPER void check_copy_and_fill(struct test *test, struct group *group) {
  size_t count = group_size_below(group, group->room - 64), size = 2 * group->room;
  size_t to = group_size_below(group, 64) + group_below(group, 2) * group->room;
  size_t from = group_size_below(group, 64) + group_below(group, 2) * group->room;
  uint32_t seed = random_next(&group->random);
  bool fills = group_below(group, 3) == 0;
  test_note(test, fills ? "filled" : "copied", (long)count);

  for (size_t place = group->rank; place < size; place += group->size)
    group->bytes[place] = group_byte(seed, place);
  char *target = group->bytes + to;
  if (fills && group->is_block)
    cgpu_block_fill(target, (int)seed, count);
  else if (fills)
    cgpu_warp_fill(target, (int)seed, count);
  else if (group->is_block)
    cgpu_block_copy(target, group->bytes + from, count);
  else
    cgpu_warp_copy(target, group->bytes + from, count);

  bool is_right = true;
  for (size_t place = group->rank; place < size; place += group->size) {
    int written = fills ? (char)seed : group_byte(seed, place - to + from);
    is_right &= group->bytes[place] == (place - to < count ? written : group_byte(seed, place));
  }
  CHECK(is_right);
}

// The bytes from `first` on differ at random, and so do those outside the ranges.
TEST_HELPER void check_compare(struct test *test, struct group *group) {
  size_t count = group_size_below(group, group->room - 64);
  size_t first = group_below(group, 3) == 0 ? count : group_below(group, count + 1);
  size_t left = group_size_below(group, 64), right = group->room + group_size_below(group, 64);
  uint32_t seed = random_next(&group->random), other = random_next(&group->random);
  test_note(test, "first difference", (long)first);

  for (size_t place = group->rank; place < 2 * group->room; place += group->size) {
    bool agrees = place < group->room || place - right < first;
    group->bytes[place] =
        group_byte(agrees ? seed : other, place - (place < group->room ? left : right));
  }
  int order = group->is_block ? cgpu_block_compare(group->bytes + left, group->bytes + right, count)
                              : cgpu_warp_compare(group->bytes + left, group->bytes + right, count);
  while (first < count && group_byte(seed, first) == group_byte(other, first))
    first++;
  int difference = (unsigned char)group_byte(seed, first) - (unsigned char)group_byte(other, first);
  CHECK(order == (first < count ? sign_of(difference) : 0));
}

// A thread that has failed must go on, or the others would wait for it.
TEST_HELPER void check_group(struct test *test, bool is_block) {
  struct group group = group_of(test, is_block);
  unsigned long cases = CASES * test->scale * (group.size == 1 ? 8 : 1);
  for (unsigned long done = 0; done < cases; done += test->stride > 1 ? 3 : 1) {
    check_copy_and_fill(test, &group);
    check_compare(test, &group);
  }
  // The next test deals the memory out in another way.
  team_sync(team_of_block());
}

TEST(a_warp_copies_fills_and_compares_at_any_length_alignment_and_overlap) {
  check_group(test, false);
}

TEST(a_block_copies_fills_and_compares_at_any_length_alignment_and_overlap) {
  check_group(test, true);
}
