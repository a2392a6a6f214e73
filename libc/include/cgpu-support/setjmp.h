/* What the prototypes of <setjmp.h> cannot say. */
#ifndef __CGPU_SUPPORT_SETJMP_H
#define __CGPU_SUPPORT_SETJMP_H

#define __CGPU_SETJMP_NEEDS_THE_LINK                                                               \
  "setjmp works on a GPU only when it is called by name, in a program that `cgpu cc` or "          \
  "`cgpu run` links"

/* Clang knows by itself that these return twice, but not under -fno-builtin. */
extern __typeof__(setjmp) setjmp __attribute__((__returns_twice__));
extern __typeof__(_setjmp) _setjmp __attribute__((__returns_twice__));

#if defined(__NVPTX__) || defined(__AMDGPU__)
/* That link replaces each call. Any other fails as it generates code for one. */
extern __typeof__(setjmp) __cgpu_setjmp
    __attribute__((__returns_twice__, __error__(__CGPU_SETJMP_NEEDS_THE_LINK)));
#define setjmp __cgpu_setjmp
#define _setjmp __cgpu_setjmp
#endif

/* No signal is ever blocked, so there is no mask to save. */
#define sigsetjmp(buffer, saves_mask) ((void)(saves_mask), setjmp(buffer))
#define siglongjmp longjmp

#endif
