// A GPU has no exception flags, and only one environment: it rounds to nearest, and never traps.
#include <fenv.h>

int feclearexcept(int exceptions) {
  return exceptions != 0;
}

int fetestexcept(int exceptions) {
  return exceptions & FE_ALL_EXCEPT;
}

int fegetexceptflag(fexcept_t *flags, int exceptions) {
  *flags = 0;
  return exceptions != 0;
}

int fesetexceptflag(const fexcept_t *flags, int exceptions) {
  (void)flags;
  return exceptions != 0;
}

int fetestexceptflag(const fexcept_t *flags, int exceptions) {
  return *flags & exceptions & FE_ALL_EXCEPT;
}

int fegetround(void) {
  return FE_TONEAREST;
}

int fesetround(int direction) {
  return direction != FE_TONEAREST;
}

int fegetenv(fenv_t *environment) {
  environment->__direction = FE_TONEAREST;
  return 0;
}

int fesetenv(const fenv_t *environment) {
  return environment != FE_DFL_ENV && environment->__direction != FE_TONEAREST;
}

int fegetmode(femode_t *modes) {
  modes->__direction = FE_TONEAREST;
  return 0;
}

int fesetmode(const femode_t *modes) {
  return modes != FE_DFL_MODE && modes->__direction != FE_TONEAREST;
}
