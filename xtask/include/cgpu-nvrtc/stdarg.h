/* <stdarg.h> for NVRTC, which knows `va_list` and its macros by itself. */
#if __has_include_next(<stdarg.h>)
#include_next <stdarg.h>
#endif
