// A block of more than half a page is a run of whole pages. Runs fill the heap from the top.
#ifndef CGPU_INTERNAL_HEAP_RUN_H
#define CGPU_INTERNAL_HEAP_RUN_H

#include "page.h"

// The demand of class 0 counts the pages of runs, and in units of this the searches under way.
#define RUN_ONE_SEARCH ((int64_t)1 << 36)

static inline uint32_t run_owner(uint32_t first, uint32_t end) {
  return HEAP_RUN | (end - first) << HEAP_FIELD_BITS | first;
}

static inline uint32_t run_first_page(uint32_t owner) {
  return owner & HEAP_FIELD_MASK;
}

static inline uint32_t run_length(uint32_t owner) {
  return owner >> HEAP_FIELD_BITS & HEAP_FIELD_MASK;
}

// Upwards, so that the top page, which makes a search skip the whole run, is the last to go.
static inline void run_release_pages(const struct heap *heap, uint32_t first, uint32_t end) {
#pragma nounroll
  for (uint32_t page = first; page < end; page++)
    gpu_atomic_and(heap_record(heap, page), UINT32_MAX);
}

// Where a search goes on after it finds `page` taken.
static inline uint32_t run_below(uint32_t page, uint32_t owner) {
  return owner & HEAP_RUN ? run_first_page(owner) : page;
}

// Takes the pages from `first` up to `end`, and returns HEAP_NO_PAGE; or returns the start of what
// is in the way. It looks first, so that a hopeless attempt keeps no page from another thread.
// All threads claim downwards, so of those that collide the lowest always gets through.
static inline uint32_t run_claim(const struct heap *heap, uint32_t first, uint32_t end) {
  for (uint32_t page = end; page-- > first;) {
    uint32_t other = heap_owner(heap_state(heap, page));
    if (other != 0)
      return run_below(page, other);
  }
  for (uint32_t page = end; page-- > first;) {
    uint32_t other = heap_owner(heap_claim_page(heap, page, run_owner(first, end), 0));
    if (other != 0) {
      run_release_pages(heap, page + 1, end);
      return run_below(page, other);
    }
  }
  return HEAP_NO_PAGE;
}

// More than the heap has, if `size` is too large.
static inline uint32_t run_pages_for(const struct heap *heap, size_t size) {
  size_t last = (size - 1) >> heap->page_shift;
  return (uint32_t)(last < heap->page_count ? last : heap->page_count) + 1;
}

// The first page from `page` up that is taken, or else `limit`.
static inline uint32_t run_end_of_gap(const struct heap *heap, uint32_t page, uint32_t limit) {
  while (page < limit && page < heap->page_count && heap_owner(heap_state(heap, page)) == 0)
    page++;
  return page;
}

// Looks downwards from `end`, and then from the top.
static inline char *run_search(const struct heap *heap, uint32_t end, uint32_t length,
                               size_t alignment) {
  for (int pass = 0; pass < 2; pass++, end = heap->page_count) {
    while (end >= length) {
      uintptr_t start = (uintptr_t)heap_page_start(heap, end - length) & -alignment;
      uint32_t first = heap_page_of(heap, (void *)start);
      if (first == HEAP_NO_PAGE)
        break;
      end = run_claim(heap, first, first + length);
      if (end == HEAP_NO_PAGE)
        return heap_page_start(heap, first);
    }
  }
  return NULL;
}

static inline char *run_allocate(const struct heap *heap, size_t size, size_t alignment) {
  uint32_t length = run_pages_for(heap, size);
  if (length > heap->page_count)
    return NULL;
  // Threads that ask at once each start below the pages of those before them. One that is alone can
  // afford to go up to the end of a gap, so as not to split it.
  uint64_t demand = gpu_atomic_add(heap_demand(heap, 0), RUN_ONE_SEARCH + length);
  uint64_t above = demand % RUN_ONE_SEARCH;
  uint32_t end = above < heap->page_count ? heap->page_count - (uint32_t)above : 0;
  if (demand < RUN_ONE_SEARCH)
    end = run_end_of_gap(heap, end, heap->page_count);
  char *block = run_search(heap, end, length, alignment);
  gpu_atomic_add(heap_demand(heap, 0), -RUN_ONE_SEARCH - (block ? 0 : length));
  return block;
}

// Adds free pages from above the run and then from below it, until it holds `size` bytes, which is
// more than it does. Returns its new start, or null if it is left as it was.
static inline char *run_widen(const struct heap *heap, uint32_t owner, size_t size) {
  uint32_t length = run_pages_for(heap, size);
  uint32_t first = run_first_page(owner), end = first + run_length(owner);
  uint32_t top = run_end_of_gap(heap, end, first + length);
  if (top < length || run_claim(heap, end, top) != HEAP_NO_PAGE)
    return NULL;
  uint32_t bottom = top - length;
  if (run_claim(heap, bottom, first) != HEAP_NO_PAGE) {
    run_release_pages(heap, end, top);
    return NULL;
  }
#pragma nounroll
  for (uint32_t page = bottom; page < top; page++) {
    uint64_t change = (uint64_t)run_owner(bottom, top) - heap_owner(heap_state(heap, page));
    gpu_atomic_add(heap_record(heap, page), (int64_t)(change << 32));
  }
  gpu_atomic_add(heap_demand(heap, 0), length - run_length(owner));
  return heap_page_start(heap, bottom);
}

static inline void run_free(const struct heap *heap, uint32_t owner) {
  run_release_pages(heap, run_first_page(owner), run_first_page(owner) + run_length(owner));
  gpu_atomic_add(heap_demand(heap, 0), -(int64_t)run_length(owner));
}

#endif
