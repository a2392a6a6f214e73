#include <string.h>

#include "scan_find.h"

// The bits of `hits` up to and including the first of `zeros`, or all if there is none.
static inline uint64_t strrchr_before_end(uint64_t hits, uint64_t zeros) {
  return hits & (zeros ^ (zeros - 1));
}

// Goes on after the single bytes. If it `may_share`, it leaves a long search open.
TEAM_INLINE void strrchr_alone(struct search *search, const unsigned char **last, bool may_share) {
  search->place -= wide_offset(search->place);
  KEEP_LOOP
  do {
    wide block = scan_load(search->place);
    if (wide_any(find_marks(block, search->wanted, true))) {
      uint32_t zeros = wide_gather(wide_mark_first_zero(block));
      uint32_t hits = wide_gather(wide_mark_zero(block ^ wide_repeat(search->wanted)));
      hits = (uint32_t)strrchr_before_end(hits, zeros);
      if (hits != 0)
        *last = search->place + wide_last_bit(hits);
      if (zeros != 0)
        return;
    }
    search->place += WIDE_BYTES;
    search->is_open = may_share && find_has_gone_far(search);
  } while (!search->is_open);
}

TEAM_INLINE void strrchr_step(struct team team, uint32_t lane, struct search *search,
                              const unsigned char **last) {
  struct find_share share = find_divide(team, FIND_PACE, lane, search);
  uint32_t zeros = 0, hits = 0;
  for (uint32_t index = 0; index < FIND_PACE.blocks; index++) {
    wide block = share.blocks[index];
    zeros |= wide_gather(wide_mark_first_zero(block)) << index * WIDE_BYTES;
    hits |= wide_gather(wide_mark_zero(block ^ wide_repeat(share.wanted))) << index * WIDE_BYTES;
  }
  hits = (uint32_t)strrchr_before_end(hits, zeros);

  gpu_lane_set enders = team_ballot(team.warp, zeros != 0) & team.lanes;
  gpu_lane_set finders =
      (gpu_lane_set)strrchr_before_end(team_ballot(team.warp, hits != 0) & team.lanes, enders);
  int32_t found = (int32_t)team_read(team, team_last(finders),
                                     (uint32_t)share.offset + wide_last_bit(hits | 1));
  if (lane != gpu_lane())
    return;
  if (finders != 0)
    *last = search->place + found;
  search->place += share.room;
  search->is_open = enders == 0;
}

// `last` is the last match among the single bytes.
TEAM_FUNCTION char *__cgpu_strrchr_long(const char *text, int wanted, const unsigned char *last) {
  struct search search = find_begin(text, (unsigned char)wanted, true, SCAN_UNLIMITED);
  search.place += WIDE_BYTES;
  gpu_lane_set warp = team_warp();
  strrchr_alone(&search, &last, scan_can_share(warp, search.start));
  gpu_lane_set waiting = team_ballot(warp, search.is_open);
  if (waiting == 0)
    return (char *)last;

  struct team team = team_form(warp, FIND_TEAM_LANES);
  team_sync(team);
  KEEP_LOOP
  do {
    strrchr_step(team, scan_next_lane(team, waiting), &search, &last);
    waiting = team_ballot(warp, search.is_open);
  } while (waiting != 0);
  return (char *)last;
}

char *strrchr(const char *text, int wanted) {
  const unsigned char *last = NULL;
  for (size_t index = 0; !SCAN_READS_AHEAD || index < WIDE_BYTES; index++) {
    if (text[index] == (char)wanted)
      last = (const unsigned char *)text + index;
    if (text[index] == '\0')
      return (char *)last;
  }
  return __cgpu_strrchr_long(text, wanted, last);
}
