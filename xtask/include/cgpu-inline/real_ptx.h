/* The arithmetic of reals.h for NVIDIA. PTX takes bits wherever it takes a number, and ptxas
   changes no result of an instruction that names its rounding. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#define __CGPU_PTX_UNARY(result, function, type, instruction, to, from)                            \
  __CGPU_CODE_IN_PLACE result function(type __a) {                                                 \
    result __result;                                                                               \
    asm(instruction " %0, %1;" : "=" to(__result.__word) : from(__a.__word));                      \
    return __result;                                                                               \
  }

#define __CGPU_PTX_BINARY(type, sign, instruction, place)                                          \
  __CGPU_CODE_IN_PLACE type operator sign(type __a, type __b) {                                    \
    type __result;                                                                                 \
    asm(instruction " %0, %1, %2;"                                                                 \
        : "=" place(__result.__word)                                                               \
        : place(__a.__word), place(__b.__word));                                                   \
    return __result;                                                                               \
  }

#define __CGPU_PTX_TEST(type, function, test, place)                                               \
  __CGPU_CODE_IN_PLACE bool function(type __a, type __b) {                                         \
    __u32 __holds;                                                                                 \
    asm("{ .reg .pred holds; setp." test " holds, %1, %2; selp.u32 %0, 1, 0, holds; }"             \
        : "=r"(__holds)                                                                            \
        : place(__a.__word), place(__b.__word));                                                   \
    return __holds;                                                                                \
  }

#define __CGPU_PTX_ARITHMETIC(type, suffix, place)                                                 \
  __CGPU_PTX_BINARY(type, +, "add.rn" suffix, place)                                               \
  __CGPU_PTX_BINARY(type, -, "sub.rn" suffix, place)                                               \
  __CGPU_PTX_BINARY(type, *, "mul.rn" suffix, place)                                               \
  __CGPU_PTX_BINARY(type, /, "div.rn" suffix, place)                                               \
  __CGPU_PTX_TEST(type, operator==, "eq" suffix, place)                                            \
  __CGPU_PTX_TEST(type, operator<, "lt" suffix, place)                                             \
  __CGPU_PTX_TEST(type, operator<=, "le" suffix, place)                                            \
  __CGPU_PTX_TEST(type, __are_unordered, "nan" suffix, place)                                      \
  __CGPU_PTX_UNARY(type, __llvm_sqrt, type, "sqrt.rn" suffix, place, place)                        \
  __CGPU_PTX_UNARY(type, __llvm_rint, type, "cvt.rni" suffix suffix, place, place)                 \
  __CGPU_CODE_IN_PLACE type __llvm_fma(type __a, type __b, type __c) {                             \
    type __result;                                                                                 \
    asm("fma.rn" suffix " %0, %1, %2, %3;"                                                         \
        : "=" place(__result.__word)                                                               \
        : place(__a.__word), place(__b.__word), place(__c.__word));                                \
    return __result;                                                                               \
  }

__CGPU_PTX_ARITHMETIC(__f32, ".f32", "r")
__CGPU_PTX_ARITHMETIC(__f64, ".f64", "l")
__CGPU_PTX_UNARY(__f64, __converted, __f32, "cvt.f64.f32", "l", "r")
__CGPU_PTX_UNARY(__f32, __converted, __f64, "cvt.rn.f32.f64", "r", "l")

/* ptxas folds these into the next instruction. It would not fold a change of the bits. */
__CGPU_PTX_UNARY(__f64, operator-, __f64, "neg.f64", "l", "l")
__CGPU_PTX_UNARY(__f32, __llvm_fabs, __f32, "abs.f32", "r", "r")
__CGPU_PTX_UNARY(__f64, __llvm_fabs, __f64, "abs.f64", "l", "l")

/* With a shift, nvcc would make a sum of the tops into one of 64 bits. */
__CGPU_CODE_IN_PLACE __f64 __joined(__u32 __bottom, __u32 __top) {
  __f64 __result;
  asm("mov.b64 %0, {%1, %2};" : "=l"(__result.__word) : "r"(__bottom), "r"(__top));
  return __result;
}

/* An empty statement would hide a value too, but nvcc 12.4 can then lose it. */
__CGPU_PTX_UNARY(__f32, __hidden, __f32, "mov.b32", "r", "r")
__CGPU_PTX_UNARY(__f64, __hidden, __f64, "mov.b64", "l", "l")
