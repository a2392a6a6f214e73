/* BSD's arithmetic on pointers to `struct timeval`. */
#ifndef timercmp
#define timerclear(time) ((time)->tv_sec = (time)->tv_usec = 0)
#define timerisset(time) ((time)->tv_sec != 0 || (time)->tv_usec != 0)
/* NOLINTBEGIN(bugprone-macro-parentheses): `relation` and `sign` are operators. */
#define timercmp(left, right, relation)                                                            \
  ((left)->tv_sec != (right)->tv_sec ? (left)->tv_sec relation(right)->tv_sec                      \
                                     : (left)->tv_usec relation(right)->tv_usec)
#define __CGPU_TIMER_JOIN(left, sign, right, result)                                               \
  do {                                                                                             \
    long __micro = (left)->tv_usec sign(right)->tv_usec;                                           \
    long __carry = (__micro >= 1000000) - (__micro < 0);                                           \
    (result)->tv_sec = (left)->tv_sec sign(right)->tv_sec + __carry;                               \
    (result)->tv_usec = __micro - __carry * 1000000;                                               \
  } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */
#define timeradd(left, right, result) __CGPU_TIMER_JOIN(left, +, right, result)
#define timersub(left, right, result) __CGPU_TIMER_JOIN(left, -, right, result)
#endif
