/* The operations for which Clang has builtins on either vendor's GPU, as the host's compilers do.
 */
#pragma GCC system_header

__CGPU_CODE_IN_PLACE __u32 __leading_zeros(__u32 __value) {
  return __value ? __builtin_clz(__value) : 32;
}

__CGPU_CODE_IN_PLACE __u32 __leading_zeros(__u64 __value) {
  return __value ? __builtin_clzll(__value) : 64;
}

__CGPU_CODE_IN_PLACE __u32 __trailing_zeros(__u32 __value) {
  return __value ? __builtin_ctz(__value) : 32;
}

__CGPU_CODE_IN_PLACE __u32 __trailing_zeros(__u64 __value) {
  return __value ? __builtin_ctzll(__value) : 64;
}

__CGPU_CODE_IN_PLACE __u32 __ones(__u32 __value) {
  return __builtin_popcount(__value);
}

__CGPU_CODE_IN_PLACE __u32 __ones(__u64 __value) {
  return __builtin_popcountll(__value);
}

__CGPU_CODE_IN_PLACE __u64 __multiply_high(__u64 __left, __u64 __right) {
  return __u64((unsigned __int128)__left * __right >> 64);
}
