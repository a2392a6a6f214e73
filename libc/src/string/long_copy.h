// Copies of 16 bytes and more, which may overlap in any way.
#ifndef CGPU_STRING_LONG_COPY_H
#define CGPU_STRING_LONG_COPY_H

#include "copy_job.h"

// The length from which sharing an aligned copy pays. Sharing a ragged one always does.
enum { COPY_SHARED_FROM = 3 * WIDE_BYTES };

// Below this, a ragged copy has too few blocks for a lone lane to look for them.
enum { COPY_RAGGED_BLOCKS_FROM = 3 * WIDE_BYTES };

// Between the barriers, a lane's helpers act for it: after its earlier accesses, and before its
// later ones.
TEAM_INLINE void copy_in_turns(struct team team, bool overlap, unsigned char *to,
                               const unsigned char *from, uint32_t count) {
  gpu_lane_set waiting = team.lanes;
  team_sync(team);
  KEEP_LOOP
  do {
    team = team_afresh(team);
    unsigned char *job_to = team_read_pointer(team, team_first(waiting), to);
    const unsigned char *job_from = team_read_pointer(team, team_first(waiting), from);
    uint32_t job_count = team_read_count(team, waiting, count);
    if (overlap)
      copy_in_order(team, job_to, job_from, job_count,
                    copy_must_go_backward(job_to, job_from, job_count));
    else if (job_count != 0)
      copy_apart(team, job_to, job_from, copy_split(job_to, job_from, job_count));
    waiting &= waiting - 1;
  } while (team_any(team, waiting != 0));
  team_sync(team);
}

// These ranges all fit in the cache at once, so each lane asks for its own.
TEAM_INLINE void copy_in_rows(unsigned char *to, const unsigned char *from, uint32_t count) {
  enum { ROW_BYTES = 16, ROWS = WRITE_IN_ROWS_UP_TO / ROW_BYTES };
  write_prepare_edge(to);
  write_prepare_edge(to + count);
  gpu_prefetch(from);
  gpu_prefetch(from + count - 1);
  struct team team = team_form_in_whole_warp(ROW_BYTES);
  team_sync(team);
  KEEP_LOOP
  for (uint32_t turn = 0; turn < team.size; turn++) {
    uint32_t lane = gpu_lane() - team.rank + turn;
    unsigned char *job_to = (unsigned char *)team_read_pointer(team, lane, to) + team.rank;
    const unsigned char *job_from =
        (unsigned char *)team_read_pointer(team, lane, from) + team.rank;
    int32_t left = (int32_t)(team_read(team, lane, count) - team.rank);
    unsigned char bytes[ROWS];
    for (int32_t row = 0; row < ROWS; row++)
      if (row * ROW_BYTES < left)
        bytes[row] = job_from[(ptrdiff_t)row * ROW_BYTES];
    team_sync(team);
    for (int32_t row = 0; row < ROWS; row++)
      if (row * ROW_BYTES < left)
        job_to[(ptrdiff_t)row * ROW_BYTES] = bytes[row];
  }
  team_sync(team);
}

TEAM_INLINE void copy_shared(gpu_lane_set warp, bool ragged, bool may_overlap, unsigned char *to,
                             const unsigned char *from, uint32_t count) {
  if (write_goes_in_rows(warp, ragged, count))
    copy_in_rows(to, from, count);
  else if (may_overlap && team_ballot(warp, copy_overlaps(to, from, count)) != 0)
    copy_in_turns(write_form_team(warp, ragged, count), true, to, from, count);
  else
    copy_in_turns(write_form_team(warp, ragged, count), false, to, from, count);
}

// Unless it `shares_overlaps`, which takes more registers, a lane does such a copy alone.
TEAM_INLINE void copy_long(unsigned char *to, const unsigned char *from, size_t count,
                           bool shares_overlaps) {
  // Otherwise the parts of a caller's addresses stay in registers beside the addresses.
  to = gpu_hide_object(to);
  from = gpu_hide_object(from);
  bool ragged = ((uintptr_t)to | (uintptr_t)from | count) % WIDE_BYTES != 0;
  if ((ragged || count >= COPY_SHARED_FROM) && count <= TEAM_LONGEST_JOB && !gpu_is_private(to) &&
      !gpu_is_private(from) && (shares_overlaps || !copy_overlaps(to, from, count))) {
    gpu_lane_set warp = team_warp();
    if (team_is_possible(warp)) {
      copy_shared(warp, ragged, shares_overlaps, to, from, (uint32_t)count);
      return;
    }
  }
  if (ragged && count < COPY_RAGGED_BLOCKS_FROM)
    move_short(to, from, (uint32_t)count);
  else
    copy_in_pieces(team_of_one(), to, from, count);
}

TEAM_FUNCTION void __cgpu_copy_long(unsigned char *to, const unsigned char *from, size_t count) {
  copy_long(to, from, count, true);
}

#endif
