/* Which copies and fills stay Clang's own loads and stores: those of a small constant size, and
   larger ones if they may keep a local variable in registers. */
#ifndef __CGPU_STAYS_IN_PLACE
#define __CGPU_IS_OBJECT(pointer) (__builtin_object_size(pointer, 0) != (__SIZE_TYPE__) - 1)
#define __CGPU_STAYS_IN_PLACE(size, limit, has_object)                                             \
  (__builtin_constant_p(size) && ((size) <= (limit) || ((size) <= 1024 && (has_object))))

/* Makes the overload that OpenMP's other calls choose. For AMD all must, since Clang has no builtin
   under the standard name there. So must C++'s, since a template chooses before it knows the size.
 */
#if defined(__AMDGPU__) || defined(__cplusplus)
#define __CGPU_UNLESS(condition) __attribute__((__overloadable__))
#else
#define __CGPU_UNLESS(condition) __attribute__((__overloadable__, __enable_if__(!(condition), "")))
#endif

/* On a constant pointer parameter: the overload beats the vendor's, and has no address. */
#define __CGPU_WINS_CALLS __attribute__((__pass_object_size__(0)))
#endif
