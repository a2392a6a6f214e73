/* AMD's processors from gfx10 on run waves of 32 or of 64 lanes, as each file was compiled. The
   library's bitcode serves both, but a link gives it only one width. This function's name tells
   cgpu's clang-linker-wrapper which. No link keeps it. */
#pragma GCC system_header

#if __CGPU_OPENMP
#pragma omp declare target
#endif

#if __has_builtin(__builtin_amdgcn_ballot_w32)
__CGPU_DEVICE __attribute__((weak, visibility("hidden"))) void __cgpu_waves_of_32(void) {}
#else
__CGPU_DEVICE __attribute__((weak, visibility("hidden"))) void __cgpu_waves_of_64(void) {}
#endif

#if __CGPU_OPENMP
#pragma omp end declare target
#endif
