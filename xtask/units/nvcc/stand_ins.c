// What the library for nvcc has in place of errno's shared memory and of the default heap.
//
// nvlink takes every member of an archive and never drops a variable, so whatever the library
// holds, every program gets. Both therefore come from the files that use them: nvcc_errno.h and
// nvcc_heap.h define these same weak functions. The ones here serve a program with no such file.
#include <stddef.h>
#include <stdint.h>

enum {
  ERRNO_SLOTS = 8192,
  LARGEST_HEAP = 64 << 20,
  SMALLEST_HEAP = 1 << 16,
};

#define STAND_IN __attribute__((weak, visibility("hidden")))

struct region {
  char *memory;
  size_t size;
};

// The driver's.
void *malloc(size_t size);
void __assertfail(const char *condition, const char *file, uint32_t line, const char *function,
                  size_t character_size);

// Of two weak functions, nvlink and the driver keep the one that needs fewer registers, wherever it
// stands in the link. This never runs, but makes its caller need all that the library may have.
static inline __attribute__((always_inline)) void give_way(void) {
  static volatile uint32_t never;
  if (!never)
    return;
  uint32_t held[MOST_REGISTERS];
#pragma unroll
  for (int index = 0; index < MOST_REGISTERS; index++)
    held[index] = never;
#pragma unroll
  for (int index = 0; index < MOST_REGISTERS; index++)
    never = held[index];
}

#define PLACE(what, axis) __nvvm_read_ptx_sreg_##what##_##axis()
#define FLAT(place, size)                                                                          \
  ((PLACE(place, z) * PLACE(size, y) + PLACE(place, y)) * PLACE(size, x) + PLACE(place, x))

// Only an object that was compiled without nvcc_errno.h reads these.
STAND_IN int *__cgpu_errno_location(void) {
  static int slots[ERRNO_SLOTS];
  give_way();
  uint32_t block_size = PLACE(ntid, x) * PLACE(ntid, y) * PLACE(ntid, z);
  return &slots[((uint32_t)FLAT(ctaid, nctaid) * block_size + FLAT(tid, ntid)) % ERRNO_SLOTS];
}

static struct region borrow_from_the_driver(void) {
  for (size_t size = LARGEST_HEAP; size >= SMALLEST_HEAP; size /= 2) {
    uint64_t *words = malloc(size);
    if (!words)
      continue;
    for (size_t index = 0; index < size / sizeof *words; index++)
      words[index] = 0;
    return (struct region){(char *)words, size};
  }
  __assertfail("the program has a heap: give it one with CGPU_HEAP_SIZE", "cgpu", 0, "malloc", 1);
  __builtin_trap();
}

STAND_IN struct region __cgpu_default_heap(void) {
  static volatile struct region heap;
  static uint32_t claimed;
  give_way();
  // The work is inside the loop, since before sm_70 a lane cannot wait for one of its own warp.
  while (!heap.size) {
    if (__atomic_exchange_n(&claimed, 1, __ATOMIC_RELAXED) == 0) {
      struct region borrowed = borrow_from_the_driver();
      heap.memory = borrowed.memory;
      __nvvm_membar_gl();
      heap.size = borrowed.size;
    }
  }
  __nvvm_membar_gl();
  return (struct region){heap.memory, heap.size};
}

// CGPU_HEAP_SIZE in a program replaces these two.
STAND_IN char *__cgpu_heap_memory(void) {
  return __cgpu_default_heap().memory;
}

STAND_IN size_t __cgpu_heap_size(void) {
  return __cgpu_default_heap().size;
}
