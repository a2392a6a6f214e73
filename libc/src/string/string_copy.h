// Copies a string. A team copies each piece of a long one as soon as it has searched it, while the
// piece is still in the cache.
#ifndef CGPU_STRING_STRING_COPY_H
#define CGPU_STRING_STRING_COPY_H

#include "long_copy.h"
#include "scan_find.h"

enum { STRING_COPY_TEAM_LANES = 16 };

// Goes on with an open search, of which nothing is copied yet.
TEAM_INLINE unsigned char *string_copy_in_turns(unsigned char *to, struct search search) {
  struct team team = team_form(team_warp(), STRING_COPY_TEAM_LANES);
  gpu_lane_set waiting = team.warp;
  // How many bytes before `place` are not copied yet.
  uint32_t behind = (uint32_t)find_index(&search);
  team_sync(team);
  KEEP_LOOP
  do {
    team = team_afresh(team);
    uint32_t lane = scan_next_lane(team, waiting);
    const unsigned char *from = search.place - behind;
    find_step(team, (struct find_pace){.blocks = 1, .unit = TEAM_SECTOR_BYTES, .reads_again = true},
              lane, &search);
    // All but the last piece end with a sector of the copy. The last has the terminator.
    uint32_t seen = (uint32_t)(search.place - from);
    uint32_t rest = (uint32_t)(uintptr_t)(to + seen) % TEAM_SECTOR_BYTES;
    uint32_t count = search.is_open ? seen - scan_smaller(rest, seen) : seen;
    unsigned char *job_to = team_read_pointer(team, lane, to);
    const unsigned char *job_from = team_read_pointer(team, lane, from);
    uint32_t job_count = team_read_count(team, waiting & team.lanes, count + !search.is_open);
    if (lane == gpu_lane()) {
      to += count;
      behind = seen - count;
    }
    // Otherwise those sums are put off until after the copy, and their terms take registers.
    to = gpu_hide_object(to);
    behind = gpu_hide_number(behind);
    waiting = team_ballot(team.warp, search.is_open);
    // Unlike other ranges, a string may be read to the ends of its words.
    copy_apart(team, job_to, job_from, write_split(job_to, job_count));
  } while (waiting != 0);
  team_sync(team);
  return to;
}

// For a string that takes a block or more. `known` is its length, or zero if find_at_start did not
// come to the end.
TEAM_FUNCTION unsigned char *__cgpu_string_copy_long(unsigned char *to, const unsigned char *from,
                                                     size_t known) {
  to = gpu_hide_object(to);
  struct search search = find_begin(from, '\0', false, SCAN_UNLIMITED);
  from = search.start;
  search.place += known;
  // A piece is shorter than a page. So at that distance it cannot overlap itself, and its stores
  // land only on bytes that earlier turns have finished with.
  if (known == 0)
    find_alone(&search, scan_can_share(team_warp(), from) && !gpu_is_private(to) &&
                            !copy_overlaps(to, from, GPU_PAGE_BYTES));
  if (search.is_open)
    return string_copy_in_turns(to, search);
  copy_long(to, from, find_index(&search) + 1, false);
  return to + find_index(&search);
}

// Returns the address of the terminator that it wrote. `to` may overlap the string from below.
TEAM_INLINE unsigned char *string_copy(unsigned char *to, const unsigned char *from) {
  // The shortest strings are over before a search would have begun.
  unsigned char first = from[0];
  if (first == '\0' || from[1] == '\0') {
    to[0] = first;
    to += first != '\0';
    *to = '\0';
    return to;
  }
  struct search search = find_begin(from, '\0', false, SCAN_UNLIMITED);
  size_t known = find_at_start(&search) ? find_index(&search) : 0;
  if (known == 0 || known + 1 >= WIDE_BYTES)
    return __cgpu_string_copy_long(to, from, known);
  copy_short(to, from, (uint32_t)known + 1);
  return to + known;
}

#endif
