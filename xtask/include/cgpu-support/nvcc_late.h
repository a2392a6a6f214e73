/* nvcc has one function for both sides, so a program's own `__device__ strlen` would clash with a
   definition in a header. Ours is a friend in a class template instead. It appears at the end of
   the file, where templates are instantiated, and only if the program gave the device none. */
#ifndef __CGPU_NVCC_LATE_H
#define __CGPU_NVCC_LATE_H
#pragma GCC system_header

/* nvcc imitates the host's compiler, and only GCC has this test. */
#if __GNUC__ >= 9 && !defined(__clang__)
#define __CGPU_IS_ON_DEVICE(...) __builtin_has_attribute(__VA_ARGS__, device)
#define __CGPU_IS_THE_PROGRAMS(name)                                                               \
  (__CGPU_IS_ON_DEVICE(name) && !__builtin_has_attribute(name, unused))
#else
#define __CGPU_IS_ON_DEVICE(...) false
#define __CGPU_IS_THE_PROGRAMS(name) false
#endif

/* Tells our definition of a variadic function from a program's. */
#define __CGPU_MARK_OURS __attribute__((unused))

/* A function that only some systems have is a template, and does not promise not to throw. The
   system's beats it, and promises. */
#if __cplusplus >= 201103L
#define __CGPU_GUEST template <int = 0>
#define __CGPU_IS_THE_SYSTEMS(call) noexcept(call)
extern "C++" {
namespace __cgpu {
struct __any {
  template <class __T> __CGPU_BOTH_SIDES operator __T() const noexcept;
};
} // namespace __cgpu
}
#else
#define __CGPU_GUEST
#define __CGPU_IS_THE_SYSTEMS(call) false
#endif

/* The body of a class that holds friends if its argument is true. */
#define __CGPU_FRIENDS(name)                                                                       \
  template <class, bool> struct name {};                                                           \
  template <class __Unused> struct name<__Unused, true>

/* Makes the friends appear if the condition holds, now or in a function that `__CGPU_LATE` began.
 */
#define __CGPU_BEFRIEND(name, ...) typedef char name##_made[sizeof(name<void, (__VA_ARGS__)>)];
#define __CGPU_BEFRIEND_LATE(name, ...)                                                            \
  const bool __is_wanted = __VA_ARGS__;                                                            \
  (void)sizeof(name<__Late, __is_wanted>);

/* The head of a function that is instantiated at the end of the file. */
#define __CGPU_LATE(name)                                                                          \
  template <class> static void name();                                                             \
  static inline __attribute__((unused)) void name##_wanted() {                                     \
    name<void>();                                                                                  \
  }                                                                                                \
  template <class __Late> static void name()

#endif
