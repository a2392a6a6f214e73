// The ways in which a team copies one range: aligned blocks, with single bytes at both ends. No
// byte outside the two ranges is read or written.
#ifndef CGPU_STRING_COPY_JOB_H
#define CGPU_STRING_COPY_JOB_H

#include "short_range.h"
#include "team_write.h"

static inline wide copy_load(const unsigned char *from) {
  return wide_offset(from) == 0 ? *(const wide *)from : wide_load_words(from);
}

// An end takes one more block if the source words behind that one would leave the range.
static inline struct write_parts copy_split(const unsigned char *to, const unsigned char *from,
                                            uint32_t count) {
  uint32_t before = wide_gap(to), after = wide_offset(to + count);
  before += before < wide_gap(from) % WIDE_WORD_BYTES ? WIDE_BYTES : 0;
  after += after < wide_offset(from + count) % WIDE_WORD_BYTES ? WIDE_BYTES : 0;
  return write_split_with(before, after, count);
}

static inline bool copy_overlaps(const void *to, const void *from, size_t count) {
  return copy_must_go_backward(to, from, count) || copy_must_go_backward(from, to, count);
}

// Has two loads under way at once, which neighbours have no registers for. Returns the offset of
// the block that it leaves, if there is one.
TEAM_INLINE int32_t copy_in_double_steps(unsigned char *to, const unsigned char *from,
                                         struct write_parts parts, int32_t first, uint32_t step) {
  if (first >= (int32_t)parts.head && first < (int32_t)parts.tail)
    *(wide *)(to + first) = copy_load(from + first);
  uint32_t place = (uint32_t)first + step;
  KEEP_LOOP
  for (; place + step < parts.tail; place += 2 * step) {
    const unsigned char *own = from + place;
    wide blocks[2];
    if (wide_offset(own) == 0) {
      blocks[0] = *(const wide *)own;
      blocks[1] = *(const wide *)(own + step);
    } else {
      blocks[0] = wide_load_words(own);
      blocks[1] = wide_load_words(own + step);
    }
    *(wide *)(to + place) = blocks[0];
    *(wide *)(to + place + step) = blocks[1];
  }
  return (int32_t)place;
}

// For ranges that do not overlap. The single bytes come last, when their source is in the cache.
TEAM_INLINE void copy_apart(struct team team, unsigned char *to, const unsigned char *from,
                            struct write_parts parts) {
  uint32_t step = team.size * WIDE_BYTES;
  // A small team has too few loads under way to hide the wait for memory.
  uint32_t ahead = step + team.rank * (TEAM_LINE_BYTES / 2);
  if (team.size < TEAM_MOST_LANES && ahead < parts.tail)
    gpu_prefetch(from + ahead);

  int32_t place = write_first_block(team, to, parts);
  if (team.kind >= TEAM_OF_WARP)
    place = copy_in_double_steps(to, from, parts, place, step);
  KEEP_LOOP
  for (; place < (int32_t)parts.tail; place += (int32_t)gpu_hide_number(team.size) * WIDE_BYTES)
    if (place >= (int32_t)parts.head)
      *(wide *)(to + (uint32_t)place) = copy_load(from + (uint32_t)place);

  write_prepare_edges(team, to, parts.count);
  KEEP_LOOP
  for (uint32_t number = team.rank, single;
       (single = write_single_offset(parts, number)) < parts.count; number += team.size)
    to[single] = from[single];
}

// Copies the bytes from offset `start` up to `end`, `width` to each lane in a step. A step's stores
// can only land on the source of that step and of earlier ones, so one barrier between its loads
// and its stores makes any overlap safe.
TEAM_INLINE void copy_run(struct team team, unsigned char *to, const unsigned char *from,
                          uint32_t start, uint32_t end, uint32_t width, bool backward) {
  uint32_t own = team.rank * width;
  KEEP_LOOP
  for (uint32_t next = start + own;
       team.kind == TEAM_OF_NEIGHBOURS ? team_any(team, next < end) : next - own < end;
       next += team.size * width) {
    uint32_t place = backward ? start + end - width - next : next;
    wide value = {0};
    if (next < end)
      value = width == 1 ? (wide){from[place]} : copy_load(from + place);
    team_sync(team);
    if (next < end && width == 1)
      to[place] = (unsigned char)value[0];
    else if (next < end)
      *(wide *)(to + place) = value;
  }
}

// For ranges that may overlap.
TEAM_INLINE void copy_in_order(struct team team, unsigned char *to, const unsigned char *from,
                               uint32_t count, bool backward) {
  struct write_parts parts = copy_split(to, from, count);
  copy_run(team, to, from, backward ? parts.tail : 0, backward ? count : parts.head, 1, backward);
  copy_run(team, to, from, parts.head, parts.tail, WIDE_BYTES, backward);
  copy_run(team, to, from, backward ? 0 : parts.tail, backward ? parts.head : count, 1, backward);
}

// Any copy, by any team but one of neighbours.
TEAM_INLINE void copy_in_pieces(struct team team, unsigned char *to, const unsigned char *from,
                                size_t count) {
  bool backward = copy_must_go_backward(to, from, count);
  bool is_apart = team.kind != TEAM_ALONE && !copy_overlaps(to, from, count);
  if (backward) {
    to += count;
    from += count;
  }
  KEEP_LOOP
  while (count > 0) {
    uint32_t piece = count < TEAM_LONGEST_JOB ? (uint32_t)count : TEAM_LONGEST_JOB;
    count -= piece;
    to = gpu_hide_object(to - (backward ? piece : 0));
    from = gpu_hide_object(from - (backward ? piece : 0));
    if (is_apart)
      copy_apart(team, to, from, copy_split(to, from, piece));
    else
      copy_in_order(team, to, from, piece, backward);
    to += backward ? 0 : piece;
    from += backward ? 0 : piece;
  }
}

#endif
