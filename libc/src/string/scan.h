// What searches and comparisons share. A lane begins by itself, which is quickest for short
// strings. If the scan goes on for long, its team reads for it.
//
// A read stays within a page that holds a valid byte, so it cannot fault. Where gpu_can_read_page
// refuses, it stays within such a block, and the lane goes alone. With CGPU_NO_READ_AHEAD, scans
// read only single bytes.
#ifndef CGPU_STRING_SCAN_H
#define CGPU_STRING_SCAN_H

#include "team.h"
#include "wide.h"

#define SCAN_UNLIMITED SIZE_MAX

#ifdef CGPU_NO_READ_AHEAD
enum { SCAN_READS_AHEAD = false };
#else
enum { SCAN_READS_AHEAD = true };
#endif

// For a function that may read past the end of an object. The optimiser must not see the object: it
// would take such a read for unreachable.
#define SCAN_UNCHECKED __attribute__((no_sanitize("address", "thread"))) static inline

static inline bool scan_is_unlimited(size_t limit) {
  return __builtin_constant_p(limit) && limit == SCAN_UNLIMITED;
}

static inline bool scan_is_within(size_t index, size_t limit) {
  return scan_is_unlimited(limit) || index < limit;
}

// Shows a sanitizer the one byte of an unchecked read that must be valid.
static inline void scan_check(const unsigned char *byte) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  (void)*(const volatile unsigned char *)byte;
#endif
  (void)byte;
}

SCAN_UNCHECKED wide scan_load_unchecked(const unsigned char *block) {
  return *(const wide *)gpu_hide_object(block);
}

// The aligned block that holds `byte`.
static inline wide scan_load(const unsigned char *byte) {
  scan_check(byte);
  return scan_load_unchecked(byte - wide_offset(byte));
}

static inline uint32_t scan_smaller(uint32_t left, uint32_t right) {
  return left < right ? left : right;
}

// `room`, or less if the limit is nearer. `index` is not past it.
static inline uint32_t scan_room_within(uint32_t room, size_t index, size_t limit) {
  return scan_is_unlimited(limit) || room < limit - index ? room : (uint32_t)(limit - index);
}

// How many bytes lie from `byte` to the next multiple of `unit`.
static inline uint32_t scan_room_in(uint32_t unit, const unsigned char *byte) {
  return unit - ((uint32_t)(uintptr_t)byte & (unit - 1));
}

// With fewer lanes, a team is no faster than each lane alone.
static inline bool scan_can_share(gpu_lane_set warp, const void *bytes) {
  return team_count(warp) >= 4 && gpu_can_read_page(bytes);
}

// The lane for which the caller's team takes a step. A team with none of the `waiting` repeats
// another's reads, so that no load needs a condition.
static inline uint32_t scan_next_lane(struct team team, gpu_lane_set waiting) {
  return team_first((waiting & team.lanes) != 0 ? waiting & team.lanes : waiting);
}

// Where a lane reads `width` bytes in a step of `room`: at `offset`, unless that would pass the
// end. It then goes back, if need be over bytes of earlier steps.
static inline int32_t scan_offset_within(int32_t offset, uint32_t width, uint32_t room) {
  int32_t last = (int32_t)(room - width);
  return offset < last ? offset : last;
}

#endif
