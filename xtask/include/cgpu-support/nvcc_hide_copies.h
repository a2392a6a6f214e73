/* CUDA's common_functions.h reads <time.h>, and then declares `memset` and `memcpy` in a way that
   makes them byte loops whatever their definition. Each macro here renames one of those two
   declarations, and removes itself as it does so. */
#pragma GCC system_header

#if __CGPU_NVCC && __CGPU_DEVICE_PASS && defined(__COMMON_FUNCTIONS_H__) &&                        \
    !defined(__CGPU_NVCC_HIDE_COPIES_H)
#define __CGPU_NVCC_HIDE_COPIES_H

#ifdef __CGPU_REPLACES_memset
#pragma push_macro("memset")
#define memset _Pragma("pop_macro(\"memset\")") __cgpu_vendor_memset
#endif

#ifdef __CGPU_REPLACES_memcpy
#pragma push_macro("memcpy")
#define memcpy _Pragma("pop_macro(\"memcpy\")") __cgpu_vendor_memcpy
#endif

#endif
