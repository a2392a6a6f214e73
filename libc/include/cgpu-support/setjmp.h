/* Clang knows by itself that these return twice, but not under -fno-builtin. */
#ifndef __CGPU_SUPPORT_SETJMP_H
#define __CGPU_SUPPORT_SETJMP_H

extern __typeof__(setjmp) setjmp __attribute__((__returns_twice__));
extern __typeof__(_setjmp) _setjmp __attribute__((__returns_twice__));

/* No signal is ever blocked, so there is no mask to save. */
#define sigsetjmp(buffer, saves_mask) ((void)(saves_mask), setjmp(buffer))
#define siglongjmp longjmp

#endif
