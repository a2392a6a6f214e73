// A copy, a fill and a comparison that a whole warp or block makes together. The barriers let the
// call see what any of its threads wrote before it, and each of them see the result after it.
#ifndef CGPU_CGPU_TOGETHER_H
#define CGPU_CGPU_TOGETHER_H

#include "../string/copy_job.h"
#include "../string/fill_job.h"
#include "../string/scan_compare.h"

enum { TOGETHER_STEPS_IN_ROUND = 16 };

TEAM_INLINE void together_copy(struct team team, void *to, const void *from, size_t count) {
  team_sync(team);
  copy_in_pieces(team, gpu_hide_object(to), gpu_hide_object(from), count);
  team_sync(team);
}

TEAM_INLINE void together_fill(struct team team, void *to, int value, size_t count) {
  team_sync(team);
  fill_in_pieces(team, to, (unsigned char)value, count);
  team_sync(team);
}

// The sign of the `difference` that is not zero and has the lowest `number`, which is below
// `bound`. Finding it by halving needs no shared memory.
TEAM_INLINE int together_first_sign(struct team team, int difference, uint32_t number,
                                    uint32_t bound) {
  uint32_t first = 0;
  KEEP_LOOP
  for (uint32_t half = 1U << wide_last_bit(bound - 1); half > 0; half /= 2)
    if (!team_any(team, difference != 0 && number < first + half))
      first += half;
  return team_any(team, difference < 0 && number == first) ? -1 : 1;
}

// What a thread finds in its `width` bytes, 1 or 16, at `place`. That counts from `lead` bytes
// before the ranges, and a place outside them stands for their nearest end.
TEAM_INLINE struct compare_words together_words(const unsigned char *left,
                                                const unsigned char *right, size_t count,
                                                uint32_t width, uint32_t lead, size_t place) {
  place = place < lead ? 0 : place - lead;
  place = place < count - width ? place : count - width;
  return width == 1
             ? (struct compare_words){left[place], right[place]}
             : compare_at(left + place, right + place, wide_offset(left + place) == 0, false);
}

// The ranges have at least `width` bytes. The threads confer after each round of steps.
TEAM_INLINE int together_compare_in_steps(struct team team, const unsigned char *left,
                                          const unsigned char *right, size_t count,
                                          uint32_t width) {
  uint32_t in_round = TOGETHER_STEPS_IN_ROUND * team.size;
  // This aligns the steps on the left.
  uint32_t lead = (uint32_t)(uintptr_t)left & (team.size * width - 1);
  KEEP_LOOP
  for (size_t done = 0; done < count + lead; done += (size_t)in_round * width) {
    struct compare_words words = {0, 0};
    uint32_t number = team.rank;
    KEEP_LOOP
    for (; number < in_round && done + (size_t)number * width < count + lead; number += team.size) {
      words = together_words(left, right, count, width, lead, done + (size_t)number * width);
      if (words.left != words.right)
        break;
    }
    if (team_any(team, words.left != words.right))
      return together_first_sign(team, compare_difference(words, false), number, in_round);
  }
  return 0;
}

TEAM_INLINE int together_compare(struct team team, const void *left, const void *right,
                                 size_t count) {
  team_sync(team);
  if (count == 0)
    return 0;
  scan_check((const unsigned char *)left + count - 1);
  scan_check((const unsigned char *)right + count - 1);
  if (!SCAN_READS_AHEAD || count < WIDE_BYTES)
    return together_compare_in_steps(team, left, right, count, 1);
  return together_compare_in_steps(team, gpu_hide_object(left), gpu_hide_object(right), count,
                                   WIDE_BYTES);
}

#endif
