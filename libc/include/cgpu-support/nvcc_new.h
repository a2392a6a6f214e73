/* nvcc's `new` and `delete` use our `malloc` and `free` only in a file that names that function
   itself. This names both in every file, so that no block of ours can reach the vendor's `free`.
   It leaves no code, even under -G: a file that uses neither takes nothing from the library. */
#pragma GCC system_header

#if __CGPU_NVCC && __CGPU_DEVICE_PASS
extern "C++" {
namespace __cgpu {
__attribute__((used)) inline __CGPU_DEVICE void use_our_heap(void) {
  (void)&free;
  (void)&malloc;
}
} // namespace __cgpu
}
#endif
