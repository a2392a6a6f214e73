/* Under nvcc, the files that call `malloc`, `free` or `new` on the device bring the default heap.
   Its function is emitted only there, and takes the place of the one in
   xtask/units/nvcc/stand_ins.c. */
#ifndef __CGPU_NVCC_HEAP_H
#define __CGPU_NVCC_HEAP_H
#pragma GCC system_header

#if __CGPU_NVCC && __CGPU_DEVICE_PASS
extern "C++" {
struct __cgpu_region {
  char *__memory;
  __SIZE_TYPE__ __size;
};

/* nvcc keeps a variable that files can share even when it drops all the code that names it, and
   nvcc_new.h names `malloc` in every file. So the array is text inside a function, and goes with
   it. PTX has no weak variable there: the text ends this function, and begins another for the rest.
 */
extern "C" inline __attribute__((noinline)) __CGPU_DEVICE void __cgpu_define_default_heap(void) {
  asm volatile("ret;\n}\n"
               ".weak .global .align 16 .b8 __cgpu_default_memory[67108864];\n"
               ".weak .func (.param .align 8 .b8 heap[16]) __cgpu_default_heap() {\n"
               "  .reg .b64 memory;\n"
               "  cvta.global.u64 memory, __cgpu_default_memory;\n"
               "  st.param.b64 [heap], memory;\n"
               "  st.param.b64 [heap + 8], 67108864;\n"
               "  ret;\n"
               "}\n"
               ".weak .func __cgpu_after_default_heap() {");
}

/* It leaves no instruction. CGPU_HEAP_SIZE, anywhere in the file, adds a closer overload. */
template <class __Region> static inline __CGPU_DEVICE void __cgpu_choose_heap(__Region *) {
  asm volatile("" : : "l"(&__cgpu_define_default_heap));
}

/* A template is instantiated at the end of the file, and so sees that overload. */
template <class __Region> static inline __CGPU_DEVICE void __cgpu_bring_heap(void) {
  __cgpu_choose_heap((__Region *)0);
}
}
#endif

#endif
