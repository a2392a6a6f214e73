// Lets the lanes that are in one call together share their long copies, fills and scans.
//
// Alone, each lane of a warp touches a different cache line with every access. So neighbouring
// lanes form teams, and a team does the job of each of its lanes in turn, over adjacent bytes.
// Every warp instruction is reached by all the lanes of the call at once, as processors before
// sm_70 and AMD's require.
#ifndef CGPU_STRING_TEAM_H
#define CGPU_STRING_TEAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "internal/gpu/block.h"

// A job's offsets have 32 bits, which saves registers. Longer ranges are done in pieces.
#ifndef TEAM_LONGEST_JOB
#define TEAM_LONGEST_JOB (1 << 30)
#endif

// A weak function is compiled once with the library, and may still be inlined when a program is
// linked. That matters: NVIDIA's calling convention would double a small kernel's registers.
// Where it is not inlined, it alone must save the many registers that a team needs, and the short
// cases in its caller do not pay for that.
#define TEAM_FUNCTION __attribute__((weak))
#define TEAM_INLINE __attribute__((always_inline)) static inline

enum { TEAM_MOST_LANES = 8 * sizeof(gpu_lane_set) };

#define TEAM_WHOLE_WARP ((gpu_lane_set) - 1)

// The cache keeps lines, and knows of each sector of a line whether it has it.
enum { TEAM_LINE_BYTES = 128, TEAM_SECTOR_BYTES = 32 };

enum team_kind {
  TEAM_ALONE,
  // The other teams of the warp have other jobs.
  TEAM_OF_NEIGHBOURS,
  // These two have one job, which every thread knows.
  TEAM_OF_WARP,
  TEAM_OF_BLOCK,
};

struct team {
  enum team_kind kind; // A constant wherever it is tested.
  gpu_lane_set warp;   // All the lanes of the call.
  gpu_lane_set lanes;
  uint32_t rank;
  uint32_t size;
};

TEAM_INLINE struct team team_of_one(void) {
  return (struct team){.kind = TEAM_ALONE, .size = 1};
}

// Always inlined, or lanes that call from different places could find each other here.
TEAM_INLINE gpu_lane_set team_warp(void) {
  return (gpu_lane_set)gpu_active_lanes();
}

static inline gpu_lane_set team_ballot(gpu_lane_set warp, bool condition) {
  return (gpu_lane_set)gpu_ballot(warp, condition);
}

static inline uint32_t team_count(gpu_lane_set lanes) {
  return (uint32_t)__builtin_popcountg(lanes);
}

static inline bool team_is_possible(gpu_lane_set warp) {
  return (warp & (warp - 1)) != 0;
}

// The aligned group of `count` lanes that has the caller.
static inline gpu_lane_set team_span(uint32_t count) {
  return TEAM_WHOLE_WARP >> (TEAM_MOST_LANES - count) << (gpu_lane() & -count);
}

// Teams of about `size` lanes, a power of two. The sparser the warp, the more of it a team spans.
TEAM_INLINE struct team team_form(gpu_lane_set warp, uint32_t size) {
  gpu_lane_set lanes = warp;
  if (GPU_READS_ANY_LANE) {
    uint32_t doublings = (uint32_t)(__builtin_clz(2 * team_count(warp) - 1) -
                                    __builtin_clz(2 * TEAM_MOST_LANES - 1));
    uint32_t span = size << doublings < TEAM_MOST_LANES ? size << doublings : TEAM_MOST_LANES;
    lanes &= team_span(span);
  }
  gpu_lane_set below = ((gpu_lane_set)1 << gpu_lane()) - 1;
  return (struct team){TEAM_OF_NEIGHBOURS, warp, lanes, team_count(lanes & below),
                       team_count(lanes)};
}

// The same where all lanes are in the call. A constant set of lanes makes warp instructions
// cheaper.
TEAM_INLINE struct team team_form_in_whole_warp(uint32_t size) {
  return (struct team){TEAM_OF_NEIGHBOURS, TEAM_WHOLE_WARP, team_span(size), gpu_lane() % size,
                       size};
}

TEAM_INLINE struct team team_of_warp(void) {
  gpu_lane_set warp = (gpu_lane_set)gpu_launched_lanes();
  return (struct team){TEAM_OF_WARP, warp, warp, gpu_lane(), team_count(warp)};
}

TEAM_INLINE struct team team_of_block(void) {
  return (struct team){TEAM_OF_BLOCK, 0, 0, gpu_index_in_block(), gpu_threads_in_block()};
}

// For each turn of a loop. It saves the registers that would hold multiples of these.
TEAM_INLINE struct team team_afresh(struct team team) {
  team.rank = gpu_hide_number(team.rank);
  team.size = gpu_hide_number(team.size);
  return team;
}

// The lowest of `lanes`, or any lane if there is none.
static inline uint32_t team_first(gpu_lane_set lanes) {
  return (uint32_t)__builtin_ctzg(lanes | (gpu_lane_set)1 << (TEAM_MOST_LANES - 1));
}

static inline uint32_t team_last(gpu_lane_set lanes) {
  return TEAM_MOST_LANES - 1 - (uint32_t)__builtin_clzg(lanes | 1);
}

// Whether `condition` holds in any thread of the call.
TEAM_INLINE bool team_any(struct team team, bool condition) {
  if (team.kind == TEAM_OF_BLOCK)
    return gpu_block_any(condition);
  return team.kind == TEAM_ALONE ? condition : team_ballot(team.warp, condition) != 0;
}

TEAM_INLINE void team_sync(struct team team) {
  if (team.kind == TEAM_OF_BLOCK)
    gpu_sync_block();
  else if (team.kind != TEAM_ALONE)
    gpu_sync_lanes(team.warp);
}

static inline uint32_t team_read(struct team team, uint32_t lane, uint32_t value) {
  return gpu_read_lane(team.warp, lane, value);
}

static inline void *team_read_pointer(struct team team, uint32_t lane, const void *pointer) {
  uintptr_t address = (uintptr_t)pointer;
  uintptr_t high = team_read(team, lane, (uint32_t)(address >> 32));
  return (void *)(high << 32 | team_read(team, lane, (uint32_t)address));
}

// The `count` of the first of the `waiting` lanes, which are in the caller's team, or else zero.
static inline uint32_t team_read_count(struct team team, gpu_lane_set waiting, uint32_t count) {
  uint32_t read = team_read(team, team_first(waiting), count);
  return waiting != 0 ? read : 0;
}

#endif
