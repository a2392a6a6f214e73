// Compares two ranges, at any two alignments, 16 bytes at a time.
#ifndef CGPU_STRING_SCAN_COMPARE_H
#define CGPU_STRING_SCAN_COMPARE_H

#include "scan.h"

enum { COMPARE_TEAM_LANES = 16 };

// A comparison that ends within this many steps after its first is quicker alone.
enum { COMPARE_FEW_STEPS = 4 };

// No two bytes differ by this much.
enum { COMPARE_GOES_ON = 256 };

// Four bytes from the same place in each range.
struct compare_words {
  uint32_t left, right;
};

struct comparison {
  // The first bytes that it has not seen.
  const unsigned char *left, *right;
  // How many more it may see.
  size_t limit;
  // Whether a terminator stops it too.
  bool are_strings;
  // The words that stopped it, or else two equal ones.
  struct compare_words words;
  bool is_open;
};

// Its lowest bit is in the first byte that stops a comparison.
static inline uint32_t compare_stops(struct compare_words words, bool are_strings) {
  uint32_t zeros = (words.left - 0x01010101U) & ~words.left & 0x80808080U;
  return (words.left ^ words.right) | (are_strings ? zeros : 0);
}

static inline int compare_difference(struct compare_words words, bool are_strings) {
  uint32_t shift = (uint32_t)__builtin_ctz(compare_stops(words, are_strings) | 1U << 31) & 24;
  return (int)(words.left >> shift & 0xff) - (int)(words.right >> shift & 0xff);
}

// The first words that hold a stop, or else the last.
static inline struct compare_words compare_blocks(wide left, wide right, bool are_strings) {
  struct compare_words first = {left[3], right[3]};
  for (int index = 2; index >= 0; index--) {
    struct compare_words words = {left[index], right[index]};
    first = compare_stops(words, are_strings) != 0 ? words : first;
  }
  return first;
}

SCAN_UNCHECKED wide compare_load(const unsigned char *bytes) {
  return wide_load_words(bytes);
}

// The same, for the 16 bytes at two addresses. Unless `left` is aligned, that takes so many
// registers that some loads must wait for others.
TEAM_INLINE struct compare_words compare_at(const unsigned char *left, const unsigned char *right,
                                            bool is_left_aligned, bool are_strings) {
  wide left_block, right_block;
  if (is_left_aligned && wide_offset(right) == 0) {
    left_block = scan_load_unchecked(left);
    right_block = scan_load_unchecked(right);
  } else if (is_left_aligned) {
    // In the order of the first branch, both would share a load, and the words would wait for it.
    right_block = compare_load(right);
    left_block = scan_load_unchecked(left);
  } else {
    left_block = compare_load(left);
    right_block = compare_load(right);
  }
  return compare_blocks(left_block, right_block, are_strings);
}

// How many bytes of both ranges may be read, up to `most`, if memory comes in multiples of `unit`.
static inline uint32_t compare_room(const struct comparison *comparison, uint32_t unit,
                                    uint32_t most) {
  uint32_t room =
      scan_smaller(scan_room_in(unit, comparison->left), scan_room_in(unit, comparison->right));
  return scan_room_within(scan_smaller(room, most), 0, comparison->limit);
}

// Passes `count` bytes, which gave `words`.
static inline void compare_advance(struct comparison *comparison, uint32_t count,
                                   struct compare_words words) {
  comparison->left += count;
  comparison->right += count;
  if (!scan_is_unlimited(comparison->limit))
    comparison->limit -= count;
  comparison->words = words;
  comparison->is_open =
      compare_stops(words, comparison->are_strings) == 0 && scan_is_within(0, comparison->limit);
}

// Takes as many of the next 16 bytes as there is room for, and earlier ones to make up the rest.
TEAM_INLINE void compare_step_alone(struct comparison *comparison, uint32_t unit) {
  scan_check(comparison->left);
  scan_check(comparison->right);
  uint32_t room = compare_room(comparison, unit, WIDE_BYTES);
  int32_t offset = scan_offset_within(0, WIDE_BYTES, room);
  const unsigned char *left = comparison->left + offset, *right = comparison->right + offset;
  compare_advance(comparison, room,
                  compare_at(left, right, wide_offset(left) == 0, comparison->are_strings));
}

// Advances the comparison of `lane`. Returns whether that lane could have ended it in a few steps.
TEAM_INLINE bool compare_step(struct team team, uint32_t lane, struct comparison *comparison) {
  // A step ends with a block of the left range, and with a sector if that costs it no more.
  uint32_t span = team.size * WIDE_BYTES, lead = wide_offset(comparison->left);
  if ((uintptr_t)comparison->left % TEAM_SECTOR_BYTES == WIDE_BYTES && span > WIDE_BYTES)
    lead = WIDE_BYTES;
  uint32_t room = team_read(team, lane, compare_room(comparison, GPU_PAGE_BYTES, span - lead));
  const unsigned char *left = team_read_pointer(team, lane, comparison->left);
  const unsigned char *right = team_read_pointer(team, lane, comparison->right);
  int32_t offset = (int32_t)(team.rank * WIDE_BYTES - wide_offset(left));
  offset = scan_offset_within(offset, WIDE_BYTES, room);
  // Lanes that went different ways would wait for memory one after the other.
  bool is_left_aligned = !team_any(team, wide_offset(left + offset) != 0);
  struct compare_words words =
      compare_at(left + offset, right + offset, is_left_aligned, comparison->are_strings);

  bool stops = compare_stops(words, comparison->are_strings) != 0;
  gpu_lane_set finders = team_ballot(team.warp, stops) & team.lanes;
  uint32_t finder = team_first(finders != 0 ? finders : team.lanes);
  words.left = team_read(team, finder, words.left);
  words.right = team_read(team, finder, words.right);
  if (lane == gpu_lane())
    compare_advance(comparison, room, words);
  return stops && team.rank < COMPARE_FEW_STEPS;
}

static inline struct comparison compare_begin(const void *left, const void *right, bool are_strings,
                                              size_t limit) {
  return (struct comparison){gpu_hide_object(left), gpu_hide_object(right),   limit,
                             are_strings,           {UINT32_MAX, UINT32_MAX}, true};
}

// The difference of the first bytes that differ, before `limit` and, if `are_strings`, no later
// than a terminator. Or COMPARE_GOES_ON, if the first 16 do not decide it.
TEAM_INLINE int compare_at_start(const void *left_bytes, const void *right_bytes, bool are_strings,
                                 size_t limit) {
  const unsigned char *left = left_bytes, *right = right_bytes;
  struct comparison comparison = compare_begin(left, right, are_strings, limit);
  // There are no earlier bytes to go back over, so without room it takes single ones.
  if (SCAN_READS_AHEAD && limit >= WIDE_BYTES && gpu_can_read_page(comparison.left) &&
      gpu_can_read_page(comparison.right) &&
      compare_room(&comparison, GPU_PAGE_BYTES, WIDE_BYTES) == WIDE_BYTES) {
    scan_check(left);
    scan_check(right);
    wide left_block = compare_load(comparison.left), right_block = compare_load(comparison.right);
    for (int index = 0; index < WIDE_BYTES / WIDE_WORD_BYTES; index++) {
      struct compare_words words = {left_block[index], right_block[index]};
      if (compare_stops(words, are_strings) != 0)
        return compare_difference(words, are_strings);
    }
  } else {
    for (size_t index = 0; !SCAN_READS_AHEAD || index < WIDE_BYTES; index++) {
      if (!scan_is_within(index, limit))
        return 0;
      if (left[index] != right[index] || (are_strings && left[index] == 0))
        return left[index] - right[index];
    }
  }
  return scan_is_within(WIDE_BYTES, limit) ? COMPARE_GOES_ON : 0;
}

// The teams' first steps are a sample. If one of those comparisons is short, the others probably
// are too, and each lane tries a few steps by itself.
TEAM_INLINE int compare_after_start(const void *left, const void *right, bool are_strings,
                                    size_t limit) {
  struct comparison comparison = compare_begin(left, right, are_strings, limit);
  compare_advance(&comparison, WIDE_BYTES, comparison.words);
  bool has_pages = gpu_can_read_page(comparison.left) && gpu_can_read_page(comparison.right);
  struct team team = team_form(team_warp(), COMPARE_TEAM_LANES);
  // A limit that is near says what a sample would.
  bool shares = scan_can_share(team.warp, comparison.left) && has_pages &&
                scan_is_within((size_t)COMPARE_FEW_STEPS * WIDE_BYTES, comparison.limit);
  team_sync(team);
  KEEP_LOOP
  for (bool is_sample = true, tries = false;; is_sample = false) {
    KEEP_LOOP
    for (uint32_t steps = 0;
         comparison.is_open && (!shares || (tries && steps < COMPARE_FEW_STEPS)); steps++)
      compare_step_alone(&comparison, has_pages ? GPU_PAGE_BYTES : WIDE_BYTES);
    gpu_lane_set waiting = team_ballot(team.warp, comparison.is_open);
    if (waiting == 0)
      return compare_difference(comparison.words, are_strings);
    bool is_short = compare_step(team, scan_next_lane(team, waiting), &comparison);
    tries = is_sample && team_any(team, is_short);
  }
}

#endif
