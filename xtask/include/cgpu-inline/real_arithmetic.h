/* The arithmetic of reals.h for AMD and the host. The optimiser sees each operation alone, and
   knows nothing of its operands. */
#pragma GCC system_header

__CGPU_ANY_REAL(__CGPU_REAL) __hidden(__CGPU_REAL __value) {
#if !__CGPU_CODE_FOR_HOST
  asm("" : "+v"(__value.__word));
#elif defined(__x86_64__)
  asm("" : "+x"(__value.__word));
#else
  asm("" : "+r"(__value.__word));
#endif
  return __value;
}

__CGPU_ANY_REAL(auto) __operand(__CGPU_REAL __value) -> decltype(__number(__value)) {
  return __number(__hidden(__value));
}

__CGPU_CODE_IN_PLACE __f32 __result(float __value) {
  return __hidden(__bits<__f32>(__value));
}

__CGPU_CODE_IN_PLACE __f64 __result(double __value) {
  return __hidden(__bits<__f64>(__value));
}

__CGPU_CODE_IN_PLACE __f64 __converted(__f32 __value) {
  return __result(double(__operand(__value)));
}

__CGPU_CODE_IN_PLACE __f32 __converted(__f64 __value) {
  return __result(float(__operand(__value)));
}

__CGPU_CODE_IN_PLACE __f64 __joined(__u32 __bottom, __u32 __top) {
  return {__u64(__top) << 32 | __bottom};
}

__CGPU_ANY_REAL(bool) __are_unordered(__CGPU_REAL __a, __CGPU_REAL __b) {
  return __size(__hidden(__a)) > __infinity(__a) || __size(__hidden(__b)) > __infinity(__b);
}

#define __CGPU_REAL_BINARY(sign)                                                                   \
  __CGPU_ANY_REAL(__CGPU_REAL) operator sign(__CGPU_REAL __a, __CGPU_REAL __b) {                   \
    return __result(__operand(__a) sign __operand(__b));                                           \
  }

#define __CGPU_REAL_TEST(sign)                                                                     \
  __CGPU_ANY_REAL(bool) operator sign(__CGPU_REAL __a, __CGPU_REAL __b) {                          \
    return !__are_unordered(__a, __b) && __operand(__a) sign __operand(__b);                       \
  }

__CGPU_REAL_BINARY(+)
__CGPU_REAL_BINARY(-)
__CGPU_REAL_BINARY(*)
__CGPU_REAL_BINARY(/)
__CGPU_REAL_TEST(==)
__CGPU_REAL_TEST(<)
__CGPU_REAL_TEST(<=)

#if !__CGPU_CODE_FOR_HOST || defined(__FMA__) || defined(__FP_FAST_FMA)
#define __CGPU_FUSED(name) __builtin_##name
#else
/* The C library's functions. With fast math, Clang would split the builtins in two. */
#define __CGPU_FUSED(name) __system_##name
double __system_fma(double, double, double) __asm__("fma");
float __system_fmaf(float, float, float) __asm__("fmaf");
#endif

__CGPU_CODE_IN_PLACE __f32 __llvm_fma(__f32 __a, __f32 __b, __f32 __c) {
  return __result(__CGPU_FUSED(fmaf)(__operand(__a), __operand(__b), __operand(__c)));
}

__CGPU_CODE_IN_PLACE __f64 __llvm_fma(__f64 __a, __f64 __b, __f64 __c) {
  return __result(__CGPU_FUSED(fma)(__operand(__a), __operand(__b), __operand(__c)));
}

__CGPU_CODE_IN_PLACE __f64 __llvm_sqrt(__f64 __value) {
  return __result(__builtin_sqrt(__operand(__value)));
}

__CGPU_CODE_IN_PLACE __f64 __llvm_rint(__f64 __value) {
  return __result(__builtin_rint(__operand(__value)));
}

/* A flag may make a float's own root approximate. */
__CGPU_CODE_IN_PLACE __f32 __llvm_sqrt(__f32 __value) {
  return __converted(__llvm_sqrt(__converted(__value)));
}

__CGPU_CODE_IN_PLACE __f32 __llvm_rint(__f32 __value) {
  return __converted(__llvm_rint(__converted(__value)));
}
