/* nvcc turns each `printf` on the device into a call of the driver's `vprintf`. A file that defines
   that function has it inlined instead, so `printf` reaches the library with no macro. */
#pragma GCC system_header

#if __CGPU_NVCC && __CGPU_DEVICE_PASS
extern "C++" {
/* The standard one, in place of the declaration that nvcc_hide_vprintf.h took away. */
inline __CGPU_BOTH_SIDES int(vprintf)(const char *__restrict __format, va_list __list) {
  return __cgpu::__cgpu_vprintf(__format, __cgpu::__packed_arguments(__list));
}

namespace __cgpu {
/* Out of line, it would take the driver's place in every file, and in the library. */
extern "C" inline __attribute__((always_inline)) __CGPU_DEVICE int(vprintf)(const char *__format,
                                                                            void *__packed) {
  return __cgpu_vprintf(__format, __packed);
}

/* As in nvcc_new.h, the file must name it. */
__attribute__((used)) inline __CGPU_DEVICE void use_our_printf(void) {
  (void)&vprintf;
}
} // namespace __cgpu
}
#endif
