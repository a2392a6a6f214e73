// Finds the first occurrence of a byte.
#ifndef CGPU_STRING_SCAN_FIND_H
#define CGPU_STRING_SCAN_FIND_H

#include "scan.h"

// A lane goes alone for this far, and on to the end of what memory has delivered with it.
enum { FIND_ALONE_FOR = 32, FIND_DELIVERED_BYTES = 64 };

// Wider teams were slower for 256 bytes.
enum { FIND_TEAM_LANES = 8 };

// How a team takes its steps. It is a constant.
struct find_pace {
  // For each lane: 1 or 2.
  uint32_t blocks;
  // A step ends at a multiple of this if it can.
  uint32_t unit;
  bool reads_again;
};

// For a search and nothing else. One block in a lane was slower for 4,096 bytes.
#define FIND_PACE ((struct find_pace){2, TEAM_LINE_BYTES, false})

typedef uint64_t find_word __attribute__((may_alias));

// These aligned words always hold more than a block of the range.
enum { FIND_START_BYTES = 3 * sizeof(find_word) };

struct search {
  const unsigned char *start;
  size_t limit;
  unsigned char wanted;
  // Whether a terminator stops it too.
  bool is_string;
  // The byte that stopped it or, if none has, the first that it has not seen.
  const unsigned char *place;
  // Whether a team must go on with it. `place` is then aligned, and has a block before it.
  bool is_open;
  // The value of the byte that stopped a string's search. It is read while it is in the cache.
  uint32_t stop;
};

// What a lane reads in a team's step of `room` bytes.
struct find_share {
  wide blocks[2];
  int32_t offset;
  uint32_t room;
  unsigned char wanted;
};

static inline struct search find_begin(const void *bytes, unsigned char wanted, bool is_string,
                                       size_t limit) {
  const unsigned char *start = SCAN_READS_AHEAD ? gpu_hide_object(bytes) : bytes;
  return (struct search){start, limit, wanted, is_string, start, false, 0};
}

static inline size_t find_index(const struct search *search) {
  return (size_t)(search->place - search->start);
}

static inline bool find_is_within(const struct search *search) {
  return scan_is_within(find_index(search), search->limit);
}

static inline char *find_result(const struct search *search) {
  bool is_found = search->is_string ? search->stop == search->wanted : find_is_within(search);
  return is_found ? (char *)search->place : NULL;
}

static inline void find_stop_after(struct search *search, uint32_t count) {
  search->place += count;
  if (search->is_string)
    search->stop = *search->place;
}

// Only the first mark is sure to be right.
static inline wide find_marks(wide block, unsigned char wanted, bool is_string) {
  wide marks = wide_mark_first_zero(block ^ wide_repeat(wanted));
  return is_string ? marks | wide_mark_first_zero(block) : marks;
}

// The same for a word, in halves, since a GPU would have to carry between them.
static inline find_word find_marks_in_word(find_word word, find_word ignored) {
  uint32_t low = (uint32_t)(word | ignored), high = (uint32_t)((word | ignored) >> 32);
  low = (low - 0x01010101U) & ~low & 0x80808080U;
  high = (high - 0x01010101U) & ~high & 0x80808080U;
  return (find_word)high << 32 | low;
}

SCAN_UNCHECKED find_word find_load_word(const unsigned char *word) {
  return *(const find_word *)word;
}

TEAM_INLINE void find_in_bytes(struct search *search) {
  for (; find_is_within(search); search->place++)
    if (*search->place == search->wanted || (search->is_string && *search->place == '\0')) {
      find_stop_after(search, 0);
      return;
    }
}

// Looks at the first words. Returns whether the search is over.
TEAM_INLINE bool find_at_start(struct search *search) {
  if (!SCAN_READS_AHEAD) {
    find_in_bytes(search);
    return true;
  }
  uint32_t room = scan_room_within(FIND_START_BYTES + 1, 0, search->limit);
  // A field is often empty, and one byte is quicker to test than a word.
  if (!__builtin_constant_p(search->wanted) && room > 0 && *search->start == search->wanted) {
    search->stop = search->wanted;
    return true;
  }
  uint32_t skipped = (uint32_t)(uintptr_t)search->start % sizeof(find_word);
  find_word ignored = ~((find_word)-1 << 8 * skipped), marks = 0;
  uint32_t wanted = search->wanted * 0x01010101U, done = 0;
  for (; done < FIND_START_BYTES; done += sizeof(find_word), ignored = 0) {
    uint32_t index = done == 0 ? 0 : done - skipped;
    if (index >= room) {
      search->place += index;
      return true;
    }
    scan_check(search->start + index);
    find_word word = find_load_word(search->start - skipped + done);
    marks = find_marks_in_word(word ^ ((find_word)wanted << 32 | wanted), ignored);
    if (search->is_string)
      marks |= find_marks_in_word(word, ignored);
    if (((uint32_t)marks | (uint32_t)(marks >> 32)) != 0)
      break;
  }
  if (done < FIND_START_BYTES) {
    find_stop_after(search, done - skipped + (uint32_t)__builtin_ctzll(marks) / 8);
    return true;
  }
  search->place += done - skipped;
  return done - skipped >= room;
}

// For a search that has just passed a block.
static inline bool find_has_gone_far(const struct search *search) {
  return (uintptr_t)search->place % FIND_DELIVERED_BYTES == 0 &&
         (uint32_t)find_index(search) >= FIND_ALONE_FOR;
}

// Goes on after the start. If it `may_share`, it leaves a long search open.
TEAM_INLINE void find_alone(struct search *search, bool may_share) {
  search->place = __builtin_align_down(
      __builtin_align_down(search->start, sizeof(find_word)) + FIND_START_BYTES, WIDE_BYTES);
  KEEP_LOOP
  do {
    wide marks = find_marks(scan_load(search->place), search->wanted, search->is_string);
    if (wide_any(marks)) {
      find_stop_after(search, (uint32_t)__builtin_ctz(wide_gather(marks)));
      return;
    }
    search->place += WIDE_BYTES;
    if (!find_is_within(search))
      return;
    search->is_open = may_share && find_has_gone_far(search);
  } while (!search->is_open);
}

// Divides the next step of `lane`'s search among the team.
TEAM_INLINE struct find_share find_divide(struct team team, struct find_pace pace, uint32_t lane,
                                          const struct search *search) {
  uint32_t width = pace.blocks * WIDE_BYTES, span = team.size * width;
  uint32_t room = span - ((uint32_t)(uintptr_t)search->place % pace.unit & (span - 1));
  room = scan_smaller(room, scan_room_in(GPU_PAGE_BYTES, search->place));
  if (!scan_is_unlimited(search->limit))
    room =
        __builtin_align_up(scan_room_within(room, find_index(search), search->limit), WIDE_BYTES);

  struct find_share share = {.room = team_read(team, lane, room), .wanted = search->wanted};
  if (!__builtin_constant_p(share.wanted))
    share.wanted = (unsigned char)team_read(team, lane, share.wanted);
  share.offset = scan_offset_within((int32_t)(team.rank * width), width, share.room);
  const wide *own = (wide *)((char *)team_read_pointer(team, lane, search->place) + share.offset);
  // What a lane read alone is often the end of its neighbour's string too, and should stay cached.
  for (uint32_t block = 0; block < pace.blocks; block++)
    share.blocks[block] = pace.reads_again ? own[block] : gpu_load_once(own + block);
  return share;
}

// Advances the search of `lane`.
TEAM_INLINE void find_step(struct team team, struct find_pace pace, uint32_t lane,
                           struct search *search) {
  struct find_share share = find_divide(team, pace, lane, search);
  uint32_t stops = 0;
  for (uint32_t block = 0; block < pace.blocks; block++)
    stops |= wide_gather(find_marks(share.blocks[block], share.wanted, search->is_string))
             << block * WIDE_BYTES;

  gpu_lane_set finders = team_ballot(team.warp, stops != 0) & team.lanes;
  uint32_t found = team_read(team, team_first(finders),
                             (uint32_t)(share.offset + __builtin_ctz(stops | 1U << 31)));
  if (lane != gpu_lane())
    return;
  if (finders != 0)
    find_stop_after(search, found);
  else
    search->place += share.room;
  search->is_open = finders == 0 && find_is_within(search);
}

// Ends a search that find_at_start did not. It stops at the first byte that is `wanted`, or is zero
// if `is_string`. The index is at least `limit` if there is none before it.
TEAM_INLINE struct search find_after_start(struct search search) {
  gpu_lane_set warp = team_warp();
  find_alone(&search, scan_can_share(warp, search.start));
  gpu_lane_set waiting = team_ballot(warp, search.is_open);
  if (waiting == 0)
    return search;

  struct team team = team_form(warp, FIND_TEAM_LANES);
  team_sync(team);
  KEEP_LOOP
  do {
    find_step(team, FIND_PACE, scan_next_lane(team, waiting), &search);
    waiting = team_ballot(warp, search.is_open);
  } while (waiting != 0);
  return search;
}

#endif
