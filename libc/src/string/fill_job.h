// How a team fills one range: aligned blocks, with single bytes at both ends.
#ifndef CGPU_STRING_FILL_JOB_H
#define CGPU_STRING_FILL_JOB_H

#include "team_write.h"

TEAM_INLINE void fill_job(struct team team, unsigned char *to, unsigned char value,
                          uint32_t count) {
  struct write_parts parts = write_split(to, count);
  write_prepare_edges(team, to, count);
  KEEP_LOOP
  for (int32_t place = write_first_block(team, to, parts); place < (int32_t)parts.tail;
       place += (int32_t)team.size * WIDE_BYTES)
    if (place >= (int32_t)parts.head)
      *(wide *)(to + (uint32_t)place) = wide_repeat(value);
  KEEP_LOOP
  for (uint32_t number = team.rank, place; (place = write_single_offset(parts, number)) < count;
       number += team.size)
    to[place] = value;
}

// Any fill, by any team but one of neighbours.
TEAM_INLINE void fill_in_pieces(struct team team, unsigned char *to, unsigned char value,
                                size_t count) {
  KEEP_LOOP
  while (count > 0) {
    uint32_t piece = count < TEAM_LONGEST_JOB ? (uint32_t)count : TEAM_LONGEST_JOB;
    fill_job(team, to, value, piece);
    to += piece;
    count -= piece;
  }
}

#endif
