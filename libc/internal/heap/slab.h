// A block of up to half a page is a slot in a slab: a page of blocks of one size class. Slabs fill
// the heap from the bottom, and the last block to leave one frees its page.
//
// The slabs of a class are numbered. A request draws a ticket, the number of blocks that its class
// already has, and that names a slab. So a crowd of threads spreads over just as many slabs as it
// needs, and none waits for another.
#ifndef CGPU_INTERNAL_HEAP_SLAB_H
#define CGPU_INTERNAL_HEAP_SLAB_H

#include "page.h"

// So many that a heap with room all but never comes to the search of every page, which would open a
// slab anywhere.
enum { SLAB_ATTEMPTS = 64 };

struct slab_place {
  uint32_t page;
  // A slot that is likely to be free.
  uint32_t slot;
};

// No run's owner gives a valid class.
static inline uint32_t slab_class(uint32_t owner) {
  return owner >> HEAP_FIELD_BITS;
}

// A number below `bound` that depends only on the arguments.
static inline uint32_t slab_scatter(uint32_t seed, uint32_t round, uint32_t bound) {
  uint32_t mixed = (seed + round * 0x632be5abU) * 0x9e3779b1U;
  mixed = (mixed ^ mixed >> 15) * 0x85ebca6bU;
  return (uint32_t)((uint64_t)mixed * bound >> 32);
}

// Only a hint: the page's state has the last word.
static inline uint16_t *slab_directory_entry(const struct heap *heap, uint32_t owner) {
  return heap->directory + (size_t)slab_class(owner) * heap->page_count + (owner & HEAP_FIELD_MASK);
}

// Takes back one from the page's count, and frees the page if that leaves a slab empty.
static inline void slab_leave(const struct heap *heap, uint32_t page) {
  uint64_t state = gpu_atomic_step(heap_record(heap, page), -1) - 1;
  if (heap_count(state) == 0 && !(heap_owner(state) & HEAP_RUN))
    gpu_atomic_replace(heap_record(heap, page), state, 0);
}

// Makes the page the slab `owner` if it is free, and reserves its first slot. Otherwise gives the
// page's `state`, whose count may be too low.
static inline bool slab_open(const struct heap *heap, struct slab_place *place, uint32_t owner,
                             uint64_t *state) {
  *state = heap_state(heap, place->page);
  if (heap_owner(*state) != 0)
    return false;
  // Of a warp that wants one page, one lane tries, and tells the others who has it. It leaves out
  // the count: with one more register in use here, a caller's innermost loop would spill.
  uint64_t lanes = gpu_lanes_in_agreement(place->page);
  bool tries = lanes == 0 || gpu_rank(lanes) == 0;
  uint32_t former = tries ? heap_owner(heap_claim_page(heap, place->page, owner, 1)) : 0;
  bool has_opened = tries && former == 0;
  if (lanes != 0)
    former = gpu_broadcast(lanes, former);
  *state = (uint64_t)(former == 0 ? owner : former) << 32;
  if (!has_opened)
    return false;
  GPU_ATOMIC(store_n, slab_directory_entry(heap, owner), (uint16_t)place->page, __ATOMIC_RELAXED);
  place->slot = 0;
  return true;
}

// Reserves a slot in the page, last seen in `state`, if it is a slab of the class with room.
static inline bool slab_enter(const struct heap *heap, struct slab_place *place, uint64_t state,
                              uint32_t size_class, uint32_t slots) {
  if (slab_class(heap_owner(state)) != size_class || heap_count(state) >= slots)
    return false;
  state = gpu_atomic_step(heap_record(heap, place->page), 1);
  place->slot = heap_count(state);
  if (slab_class(heap_owner(state)) == size_class && heap_count(state) < slots)
    return true;
  slab_leave(heap, place->page);
  return false;
}

enum slab_outcome { SLAB_OPENED, SLAB_FOUND, SLAB_NO_PAGE };

// Finds the slab `owner` and its `state`, or opens it. Threads that want the same slab try the same
// pages in the same order, so they agree on one. They try one page in each of a rising series of
// narrow bands, and go on from there when they lose a race, which leaves the top of the heap in one
// piece.
static inline enum slab_outcome slab_find(const struct heap *heap, struct slab_place *place,
                                          uint32_t owner, uint64_t *state) {
  place->page = GPU_ATOMIC(load_n, slab_directory_entry(heap, owner), __ATOMIC_RELAXED);
  *state = heap_state(heap, place->page);
  for (uint32_t band = owner & HEAP_FIELD_MASK, width; heap_owner(*state) != owner; band += width) {
    if (band == heap->page_count)
      return SLAB_NO_PAGE;
    width = band / 16 + 1 < heap->page_count - band ? band / 16 + 1 : heap->page_count - band;
    place->page = band + slab_scatter(owner, band, width);
    if (slab_open(heap, place, owner, state))
      return SLAB_OPENED;
  }
  return SLAB_FOUND;
}

// Tries some slabs by number and then every page in turn, so it fails only after seeing them all.
static inline bool slab_reserve(const struct heap *heap, struct slab_place *place,
                                uint32_t size_class, uint32_t slots, uint32_t ticket,
                                uint32_t seed) {
  uint32_t needed = ticket / slots;
  uint32_t owner = 0;
  uint64_t state;
  enum slab_outcome outcome = SLAB_FOUND;
  for (uint32_t attempt = 0; attempt < SLAB_ATTEMPTS && outcome == SLAB_FOUND; attempt++) {
    // If the ticket's slab is full, earlier ones have gaps. A few spare ones keep the hunt short.
    uint32_t spare = (needed + 8) * attempt / 32;
    uint32_t number = attempt == 0 ? needed : slab_scatter(seed, attempt, needed + 1 + spare);
    owner = size_class << HEAP_FIELD_BITS | number % heap->page_count;
    outcome = slab_find(heap, place, owner, &state);
    if (outcome == SLAB_OPENED ||
        (outcome == SLAB_FOUND && slab_enter(heap, place, state, size_class, slots)))
      return true;
  }
  place->page = slab_scatter(owner, 0, heap->page_count);
  for (uint32_t left = heap->page_count; left > 0; left--) {
    if (slab_open(heap, place, owner, &state) || slab_enter(heap, place, state, size_class, slots))
      return true;
    place->page = place->page + 1 < heap->page_count ? place->page + 1 : 0;
  }
  return false;
}

static inline uint64_t *slab_bitmap_word(const struct heap *heap, uint32_t page, uint32_t slot) {
  return heap_record(heap, page) + 1 + slot / 64;
}

// The reservation means that a bit is clear. The search is at random, because threads that went in
// order would all meet at the first word with room.
static inline uint32_t slab_take_slot(const struct heap *heap, struct slab_place place,
                                      uint32_t slots, uint32_t seed) {
  uint32_t slot = place.slot;
  for (uint32_t round = 0;;) {
    uint64_t bit = (uint64_t)1 << slot % 64;
    if (!(gpu_atomic_or(slab_bitmap_word(heap, place.page, slot), bit) & bit))
      return slot;
    uint64_t vacant;
    do {
      slot = slab_scatter(seed, round++, slots);
      vacant = ~gpu_atomic_load(slab_bitmap_word(heap, place.page, slot));
      if (slot / 64 == slots / 64)
        vacant &= ((uint64_t)1 << slots % 64) - 1;
    } while (vacant == 0);
    uint64_t onwards = vacant & UINT64_MAX << slot % 64;
    slot += (uint32_t)__builtin_ctzll(onwards != 0 ? onwards : vacant) - slot % 64;
  }
}

static inline char *slab_allocate(const struct heap *heap, uint32_t size) {
  uint32_t size_class = heap_class_of(size);
  uint32_t slot_size = heap_class_size(size_class);
  uint32_t slots = (uint32_t)heap_page_size(heap) / slot_size;
  uint32_t ticket = (uint32_t)gpu_atomic_step(heap_demand(heap, size_class), 1);
  uint32_t seed = ticket + (gpu_thread_in_block().x << 22) + (gpu_block_in_grid().x << 10);
  struct slab_place place;
  if (!slab_reserve(heap, &place, size_class, slots, ticket, seed)) {
    gpu_atomic_add(heap_demand(heap, size_class), -1);
    return NULL;
  }
  size_t slot = slab_take_slot(heap, place, slots, seed);
  return heap_page_start(heap, place.page) + slot * slot_size;
}

static inline void slab_free(const struct heap *heap, uint32_t page, uint32_t owner,
                             const char *block) {
  uint32_t offset = (uint32_t)(block - heap_page_start(heap, page));
  uint32_t slot = offset / heap_class_size(slab_class(owner));
  gpu_atomic_and(slab_bitmap_word(heap, page, slot), ~((uint64_t)1 << slot % 64));
  slab_leave(heap, page);
  gpu_atomic_step(heap_demand(heap, slab_class(owner)), -1);
}

#endif
