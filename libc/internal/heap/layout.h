// Where the heap's memory comes from, and how it divides into pages and the tables about them.
// Everything starts as zeros, and the layout follows from the size alone, so nothing is set up.
#ifndef CGPU_INTERNAL_HEAP_LAYOUT_H
#define CGPU_INTERNAL_HEAP_LAYOUT_H

#include <stddef.h>

#include "../gpu/atomic.h"

enum {
  HEAP_DEFAULT_SIZE = 64 << 20,
  HEAP_ALIGNMENT = 16,
  HEAP_LEAST_PAGE_SHIFT = 12,
  // Pages grow with the heap, so that a search of all of them stays short.
  HEAP_PAGE_NUMBER_BITS = 11,
  HEAP_NO_PAGE = 1 << HEAP_PAGE_NUMBER_BITS,
  // Counters lie a cache line apart.
  HEAP_COUNTER_WORDS = 16,
};

// CGPU_HEAP_SIZE in a program replaces these two.
GPU_SHARED_STATE char *__cgpu_heap_memory(void) {
  static _Alignas(HEAP_ALIGNMENT) char memory[HEAP_DEFAULT_SIZE];
  return memory;
}

GPU_SHARED_STATE size_t __cgpu_heap_size(void) {
  return HEAP_DEFAULT_SIZE;
}

struct heap {
  // For each size class, its blocks in use or asked for. Class 0 is for runs.
  uint64_t *demand;
  // For each page, the state that page.h describes, and then a bit for each slot in use. That puts
  // few states in a cache line, which serves one atomic operation at a time.
  uint64_t *records;
  // For each size class, the page where each of its slabs was last seen.
  uint16_t *directory;
  // Aligned to the size of a page.
  char *pages;
  uint32_t page_count;
  uint32_t page_shift;
};

static inline uint32_t heap_bit_width(uint64_t nonzero) {
  return 64 - (uint32_t)__builtin_clzll(nonzero);
}

// Classes are numbered from 1. They are 16 bytes apart up to 256, then eight to each doubling.
static inline uint32_t heap_class_of(uint32_t size) {
  uint32_t doublings = heap_bit_width((size - 1) | 255) - 8;
  return doublings * 8 + ((size - 1) >> (doublings + 4)) + 1;
}

static inline uint32_t heap_class_size(uint32_t size_class) {
  uint32_t doublings = size_class <= 16 ? 0 : (size_class - 9) / 8;
  return (size_class - doublings * 8) << (doublings + 4);
}

static inline size_t heap_page_size(const struct heap *heap) {
  return (size_t)1 << heap->page_shift;
}

static inline uint64_t *heap_record(const struct heap *heap, uint32_t page) {
  uint32_t offset = page * (uint32_t)(1 + heap_page_size(heap) / HEAP_ALIGNMENT / 64);
  return heap->records + offset;
}

static inline struct heap heap_layout(void) {
  char *memory = __cgpu_heap_memory();
  size_t size = __cgpu_heap_size();
  size_t least = (size_t)HEAP_NO_PAGE << HEAP_LEAST_PAGE_SHIFT;
  struct heap heap;
  heap.page_shift = heap_bit_width((size - 1) | (least - 1)) - HEAP_PAGE_NUMBER_BITS;
  size_t page_size = heap_page_size(&heap);
  size_t most_pages = size >> heap.page_shift;
  size_t classes = heap_class_of((uint32_t)(page_size / 2)) + 1;

  heap.demand = (uint64_t *)memory;
  heap.records = heap.demand + classes * HEAP_COUNTER_WORDS;
  heap.directory = (uint16_t *)heap_record(&heap, (uint32_t)most_pages);
  char *tables_end = (char *)(heap.directory + classes * most_pages);
  heap.pages = tables_end + (-(uintptr_t)tables_end & (page_size - 1));
  heap.page_count = (uint32_t)((size_t)(memory + size - heap.pages) >> heap.page_shift);
  return heap;
}

static inline uint64_t *heap_demand(const struct heap *heap, uint32_t size_class) {
  return heap->demand + (size_t)size_class * HEAP_COUNTER_WORDS;
}

static inline char *heap_page_start(const struct heap *heap, uint32_t page) {
  return heap->pages + ((size_t)page << heap->page_shift);
}

// HEAP_NO_PAGE for a null pointer, and for any other from outside the heap.
static inline uint32_t heap_page_of(const struct heap *heap, const void *pointer) {
  uintptr_t page = ((uintptr_t)pointer - (uintptr_t)heap->pages) >> heap->page_shift;
  return page < heap->page_count ? (uint32_t)page : HEAP_NO_PAGE;
}

#endif
