/* <stdbool.h> for NVRTC, which compiles C++ and so has `bool`. */
#if __has_include_next(<stdbool.h>)
#include_next <stdbool.h>
#endif
