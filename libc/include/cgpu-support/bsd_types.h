/* Names that a program in strict C may have for itself. */
#if !defined(__CGPU_BSD_TYPES) && (!defined(__STRICT_ANSI__) || defined(_DEFAULT_SOURCE) ||        \
                                   defined(_BSD_SOURCE) || defined(_GNU_SOURCE))
#define __CGPU_BSD_TYPES
#include <endian.h>
typedef unsigned char u_char;
typedef unsigned short u_short, ushort;
typedef unsigned u_int, uint;
typedef unsigned long u_long, ulong;
typedef uint8_t u_int8_t;
typedef uint16_t u_int16_t;
typedef uint32_t u_int32_t;
typedef uint64_t u_int64_t;
typedef char *caddr_t;
#endif
