// Fills of 16 bytes and more.
#ifndef CGPU_STRING_LONG_FILL_H
#define CGPU_STRING_LONG_FILL_H

#include "fill_job.h"
#include "short_range.h"

// The length from which sharing an aligned fill pays. Sharing a ragged one always does.
enum { FILL_SHARED_FROM = 2 * WIDE_BYTES };

// Below this, a ragged fill has too few blocks for a lone lane to look for them.
enum { FILL_RAGGED_BLOCKS_FROM = 2 * WIDE_BYTES };

// Between the barriers, a lane's helpers act for it: after its earlier accesses, and before its
// later ones.
TEAM_INLINE void fill_in_turns(struct team team, unsigned char *to, unsigned char value,
                               uint32_t count) {
  gpu_lane_set waiting = team.lanes;
  team_sync(team);
  KEEP_LOOP
  do {
    unsigned char *job_to = team_read_pointer(team, team_first(waiting), to);
    unsigned char job_value = (unsigned char)team_read(team, team_first(waiting), value);
    uint32_t job_count = team_read_count(team, waiting, count);
    if (job_count != 0)
      fill_job(team, job_to, job_value, job_count);
    waiting &= waiting - 1;
  } while (team_any(team, waiting != 0));
  team_sync(team);
}

// These ranges all fit in the cache at once, so each lane prepares its own.
TEAM_INLINE void fill_in_rows(unsigned char *to, unsigned char value, uint32_t count) {
  enum { ROW_BYTES = 32, ROWS = WRITE_IN_ROWS_UP_TO / ROW_BYTES };
  write_prepare_edge(to);
  write_prepare_edge(to + count);
  struct team team = team_form_in_whole_warp(ROW_BYTES);
  team_sync(team);
  KEEP_LOOP
  for (uint32_t turn = 0; turn < team.size; turn++) {
    uint32_t lane = gpu_lane() - team.rank + turn;
    unsigned char *job_to = (unsigned char *)team_read_pointer(team, lane, to) + team.rank;
    uint32_t count_and_value = team_read(team, lane, count << 8 | value);
    for (uint32_t row = 0; row < ROWS; row++)
      if (row * ROW_BYTES + team.rank < count_and_value >> 8)
        job_to[(size_t)row * ROW_BYTES] = (unsigned char)count_and_value;
  }
  team_sync(team);
}

TEAM_FUNCTION void __cgpu_fill_long(unsigned char *to, unsigned char value, size_t count) {
  bool ragged = ((uintptr_t)to | count) % WIDE_BYTES != 0;
  if ((ragged || count >= FILL_SHARED_FROM) && count <= TEAM_LONGEST_JOB && !gpu_is_private(to)) {
    gpu_lane_set warp = team_warp();
    if (team_is_possible(warp)) {
      if (write_goes_in_rows(warp, ragged, (uint32_t)count))
        fill_in_rows(to, value, (uint32_t)count);
      else
        fill_in_turns(write_form_team(warp, ragged, (uint32_t)count), to, value, (uint32_t)count);
      return;
    }
  }
  if (ragged && count < FILL_RAGGED_BLOCKS_FROM)
    fill_short(to, value, (uint32_t)count);
  else
    fill_in_pieces(team_of_one(), to, value, count);
}

#endif
