/* nvcc_printf.h needs the symbol `vprintf` for the driver's function, whose type is another. This
   macro renames the system's declaration, and removes itself as it does so. */
#pragma GCC system_header

#if __CGPU_NVCC && __CGPU_DEVICE_PASS && !defined(__CGPU_NVCC_HIDE_VPRINTF_H)
#define __CGPU_NVCC_HIDE_VPRINTF_H
#pragma push_macro("vprintf")
#define vprintf _Pragma("pop_macro(\"vprintf\")") __cgpu_system_vprintf
#endif
