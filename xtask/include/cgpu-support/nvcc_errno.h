/* Under nvcc, the files that use `errno` on the device bring its shared memory. This function is
   emitted only there, and takes the place of the one in xtask/units/nvcc/stand_ins.c. */
#pragma GCC system_header

#if __CGPU_NVCC && __CGPU_DEVICE_PASS
extern "C" inline __attribute__((noinline)) __CGPU_BOTH_SIDES int *__cgpu_errno_location(void) {
  static __attribute__((shared)) int __values[1024];
  unsigned __thread_in_block;
  /* Volatile, so that no optimiser can do without the call. */
  asm volatile("{ .reg .b32 place, size;"
               " mov.u32 %0, %%tid.z;"
               " mov.u32 size, %%ntid.y; mov.u32 place, %%tid.y; mad.lo.u32 %0, %0, size, place;"
               " mov.u32 size, %%ntid.x; mov.u32 place, %%tid.x; mad.lo.u32 %0, %0, size, place;"
               " }"
               : "=r"(__thread_in_block));
  return &__values[__thread_in_block];
}
#endif
