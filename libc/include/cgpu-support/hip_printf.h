/* HIP's `printf`: the library's once the host services have started, and the vendor's before. */
#pragma GCC system_header
#include <cgpu-support/hip_print.h>

#ifdef __CGPU_HIP_PRINT_H
/* With one more condition than the generated overload, it beats that too. */
extern "C++" __attribute__((__format__(__printf__, 1, 2))) __CGPU_BOTH_SIDES inline int
printf(const char *__format, ...) __CGPU_PREFERRED __CGPU_PREFERRED {
  __builtin_va_list __list;
  __builtin_va_start(__list, __format);
  int __result = __cgpu::is_attached() ? __cgpu_library_vprintf(__format, __list)
                                       : __cgpu::print(__format, __list);
  __builtin_va_end(__list);
  return __result;
}
#endif
