/* Under nvcc, the files that call `malloc` or `free` on the device bring the default heap. Its
   function is emitted only there, and takes the place of the one in libc/nvcc/stand_ins.c. */
#ifndef __CGPU_NVCC_HEAP_H
#define __CGPU_NVCC_HEAP_H
#pragma GCC system_header

#if __CGPU_NVCC && __CGPU_DEVICE_PASS
extern "C++" {
struct __cgpu_region {
  char *__memory;
  __SIZE_TYPE__ __size;
};

extern "C" inline __attribute__((noinline)) __CGPU_DEVICE __cgpu_region __cgpu_default_heap(void) {
  static char __memory[64 << 20] __attribute__((__aligned__(16)));
  __cgpu_region __heap = {__memory, sizeof __memory};
  return __heap;
}

/* It leaves no instruction. CGPU_HEAP_SIZE, anywhere in the file, adds a closer overload. */
template <class __Region> static inline __CGPU_DEVICE void __cgpu_choose_heap(__Region *) {
  __asm__ volatile("" : : "l"(&__cgpu_default_heap));
}

/* A template is instantiated at the end of the file, and so sees that overload. */
template <class __Region> static inline __CGPU_DEVICE void __cgpu_bring_heap(void) {
  __cgpu_choose_heap((__Region *)0);
}
}
#endif

#endif
