// The start of one processor's member of the fat library. The library's bitcode is linked into it.
//
// That bitcode names no processor, and so takes the one of the program's link. This function
// records which processor and features the member was written for. No link keeps it.

// OpenMP makes a pass for the host first, which has nothing to compile.
#if defined(__NVPTX__) || defined(__AMDGPU__)
#pragma omp begin declare target device_type(nohost)

// LLVM 19's AMD back end crashes on a static function that nothing calls.
__attribute__((weak, visibility("hidden"))) void __cgpu_processor(void) {}

#pragma omp end declare target
#endif
