// The state of a page is one word: its owner in the high half, and a count in the low half.
//
// The owner is 0 for a free page, or names a slab or a run. The count is the slots reserved in a
// slab. A thread adds to it before it knows that the slab is still there, and takes that back if
// not. So any page may have a count for a moment, and a change of owner must keep it.
#ifndef CGPU_INTERNAL_HEAP_PAGE_H
#define CGPU_INTERNAL_HEAP_PAGE_H

#include "layout.h"

// An owner has two fields: a slab's class and number, or a run's length and first page.
enum { HEAP_FIELD_BITS = 12, HEAP_FIELD_MASK = (1 << HEAP_FIELD_BITS) - 1, HEAP_RUN = 1 << 30 };

static inline uint32_t heap_owner(uint64_t state) {
  return (uint32_t)(state >> 32);
}

static inline uint32_t heap_count(uint64_t state) {
  return (uint32_t)state;
}

static inline uint64_t heap_state(const struct heap *heap, uint32_t page) {
  return gpu_atomic_load(heap_record(heap, page));
}

// Gives the page to `owner` if it is free, with `count` added. Returns the state before.
static inline uint64_t heap_claim_page(const struct heap *heap, uint32_t page, uint32_t owner,
                                       uint32_t count) {
  uint64_t expected = 0;
  for (;;) {
    uint64_t claimed = ((uint64_t)owner << 32) + expected + count;
    uint64_t found = gpu_atomic_replace(heap_record(heap, page), expected, claimed);
    if (found == expected || heap_owner(found) != 0)
      return found;
    expected = found;
  }
}

#endif
