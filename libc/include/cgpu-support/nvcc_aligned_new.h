/* nvcc's over-aligned `new` calls this, and its `delete` calls `free`. Defining the operator
   instead would clash with a program's own. As in nvcc_new.h, the file must name it itself. */
#pragma GCC system_header

#if __CGPU_NVCC && __CGPU_DEVICE_PASS
extern "C++" {
namespace __cgpu {
extern "C" inline __attribute__((always_inline)) __CGPU_DEVICE void *
__nv_aligned_device_malloc_impl(size_t __size, size_t __alignment) {
  __cgpu_bring_heap<__cgpu_region>();
  return aligned_alloc(__alignment, __size);
}

__attribute__((used)) inline __CGPU_DEVICE void use_our_aligned_heap(void) {
  (void)&__nv_aligned_device_malloc_impl;
}
} // namespace __cgpu
}
#endif
