/* The limits of the types are the compiler's. Its header may also come first, and include this. */
#if __has_include_next(<limits.h>)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgnu-include-next"
#include_next <limits.h>
#pragma clang diagnostic pop
#endif
