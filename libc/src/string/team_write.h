// What copies and fills share: how a team covers the range that it writes.
#ifndef CGPU_STRING_TEAM_WRITE_H
#define CGPU_STRING_TEAM_WRITE_H

#include "team.h"
#include "wide.h"

// From this length, it pays to spend a step on aligning the others.
enum { WRITE_ALIGNS_STEPS_FROM = 1024 };

// Ragged ranges up to this length have too few blocks to be worth finding.
enum { WRITE_IN_ROWS_UP_TO = 64 };

// A range is single bytes up to offset `head`, aligned blocks up to `tail`, and single bytes again.
struct write_parts {
  uint32_t head, tail, count;
};

static inline struct write_parts write_split_with(uint32_t before, uint32_t after, uint32_t count) {
  if (before + after > count)
    return (struct write_parts){count, count, count};
  return (struct write_parts){before, count - after, count};
}

static inline struct write_parts write_split(const unsigned char *to, uint32_t count) {
  return write_split_with(wide_gap(to), wide_offset(to + count), count);
}

// The offset of a single byte. Those of both ends are numbered together.
static inline uint32_t write_single_offset(struct write_parts parts, uint32_t number) {
  return number < parts.head ? number : number - parts.head + parts.tail;
}

// The offset of the lane's first block. Steps of a long range are aligned to their size, so in the
// first one that may lie before `head`, and the lane then has nothing to do.
static inline int32_t write_first_block(struct team team, const unsigned char *to,
                                        struct write_parts parts) {
  uint32_t lead = (uint32_t)(uintptr_t)(to + parts.head) & (team.size - 1) * WIDE_BYTES;
  if (parts.count < WRITE_ALIGNS_STEPS_FROM)
    lead = 0;
  return (int32_t)(parts.head + team.rank * WIDE_BYTES - lead);
}

// The cache must read the rest of a sector that is written only in part. Left to itself, it takes
// much longer over that than when it is asked first.
static inline void write_prepare_edge(const unsigned char *edge) {
  if ((uintptr_t)edge % TEAM_SECTOR_BYTES != 0)
    gpu_prefetch(edge);
}

// If a lane prepared its own edges, they would have left the cache again before its turn came.
static inline void write_prepare_edges(struct team team, const unsigned char *to, uint32_t count) {
  if (team.kind != TEAM_ALONE && team.rank < 2 && count != 0)
    write_prepare_edge(team.rank == 0 ? to : to + count);
}

// Whether the whole warp has short ranges, which teams then write in rows of single bytes.
TEAM_INLINE bool write_goes_in_rows(gpu_lane_set warp, bool ragged, uint32_t count) {
  return GPU_READS_ANY_LANE && team_ballot(warp, count <= WRITE_IN_ROWS_UP_TO) == TEAM_WHOLE_WARP &&
         team_ballot(warp, ragged) != 0;
}

// Teams of 4 to 32 lanes, by the longest range. Single bytes need a lane each.
TEAM_INLINE struct team write_form_team(gpu_lane_set warp, bool ragged, uint32_t count) {
  uint32_t doublings = (team_ballot(warp, ragged || count > 64) != 0) +
                       (team_ballot(warp, ragged || count > 128) != 0) +
                       (team_ballot(warp, count > 512) != 0);
  return team_form(warp, 4U << doublings);
}

#endif
