/* Headers alone serve every processor and every Clang. A linked recipe, if the flags have one too,
   has its own checks. */
#pragma GCC system_header

#if __has_include_next(<cgpu-support/guard.h>)
#include_next <cgpu-support/guard.h>
#endif
