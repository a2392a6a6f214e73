// Powers.
#include "internal/math/power.h"

double cr_pow(double base, double exponent) {
  return ROUNDED_DOUBLE(power_estimate(QUICK, POW, base, exponent, 0),
                        power_settle(AS_DOUBLE, POW, base, exponent, 0));
}

float cr_powf(float base, float exponent) {
  return ROUNDED_FLOAT(power_estimate(ROUGH, POW, base, exponent, 0),
                       power_settle(AS_FLOAT, POW, widened(base), widened(exponent), 0));
}

double cr_powr(double base, double exponent) {
  return ROUNDED_DOUBLE(power_estimate(QUICK, POWR, base, exponent, 0),
                        power_settle(AS_DOUBLE, POWR, base, exponent, 0));
}

float cr_powrf(float base, float exponent) {
  return ROUNDED_FLOAT(power_estimate(ROUGH, POWR, base, exponent, 0),
                       power_settle(AS_FLOAT, POWR, widened(base), widened(exponent), 0));
}

double cr_pown(double base, long long count) {
  return ROUNDED_DOUBLE(power_estimate(QUICK, POWN, base, 0, count),
                        power_settle(AS_DOUBLE, POWN, base, 0, count));
}

float cr_pownf(float base, long long count) {
  return ROUNDED_FLOAT(power_estimate(ROUGH, POWN, base, 0, count),
                       power_settle(AS_FLOAT, POWN, widened(base), 0, count));
}

double cr_rootn(double base, long long count) {
  return ROUNDED_DOUBLE(power_estimate(QUICK, ROOTN, base, 0, count),
                        power_settle(AS_DOUBLE, ROOTN, base, 0, count));
}

float cr_rootnf(float base, long long count) {
  return ROUNDED_FLOAT(power_estimate(ROUGH, ROOTN, base, 0, count),
                       power_settle(AS_FLOAT, ROOTN, widened(base), 0, count));
}

double cr_compoundn(double base, long long count) {
  return ROUNDED_DOUBLE(power_estimate(QUICK, COMPOUNDN, base, 0, count),
                        power_settle(AS_DOUBLE, COMPOUNDN, base, 0, count));
}

float cr_compoundnf(float base, long long count) {
  return ROUNDED_FLOAT(power_estimate(ROUGH, COMPOUNDN, base, 0, count),
                       power_settle(AS_FLOAT, COMPOUNDN, widened(base), 0, count));
}
