// POSIX's congruential generator of 48 bits. Threads that share its state each get their own step.
#include "internal/gpu/unordered.h"
#include <stdlib.h>

enum { RAND48_BITS = 48 };

// The addend is above the multiplier.
#define RAND48_USUAL_RULE ((uint64_t)0xb << RAND48_BITS | 0x5deece66d)

static uint64_t rand48_state, rand48_rule = RAND48_USUAL_RULE;

static inline uint64_t rand48_join(const unsigned short *parts) {
  return (uint64_t)parts[2] << 32 | (uint64_t)parts[1] << 16 | parts[0];
}

static inline void rand48_split(unsigned short *parts, uint64_t value) {
  for (int part = 0; part < 3; part++)
    parts[part] = (unsigned short)(value >> 16 * part);
}

static inline uint64_t rand48_after(uint64_t value) {
  uint64_t rule = gpu_unordered_load(&rand48_rule);
  return (value * rule + (rule >> RAND48_BITS)) & (((uint64_t)1 << RAND48_BITS) - 1);
}

static inline uint64_t rand48_step(unsigned short *parts) {
  uint64_t value = rand48_after(rand48_join(parts));
  rand48_split(parts, value);
  return value;
}

static inline uint64_t rand48_shared_step(void) {
  for (;;) {
    uint64_t before = gpu_unordered_load(&rand48_state), after = rand48_after(before);
    if (gpu_unordered_replace(&rand48_state, before, after))
      return after;
  }
}

// Returns the earlier state.
static inline uint64_t rand48_restart(uint64_t state, uint64_t rule) {
  __atomic_store_n(&rand48_rule, rule, __ATOMIC_RELAXED);
  return __atomic_exchange_n(&rand48_state, state, __ATOMIC_RELAXED);
}

double drand48(void) {
  return (double)rand48_shared_step() * 0x1p-48;
}

double erand48(unsigned short state[3]) {
  return (double)rand48_step(state) * 0x1p-48;
}

long jrand48(unsigned short state[3]) {
  return (int32_t)(rand48_step(state) >> 16);
}

void lcong48(unsigned short settings[7]) {
  rand48_restart(rand48_join(settings),
                 (uint64_t)settings[6] << RAND48_BITS | rand48_join(settings + 3));
}

long lrand48(void) {
  return (long)(rand48_shared_step() >> 17);
}

long mrand48(void) {
  return (int32_t)(rand48_shared_step() >> 16);
}

long nrand48(unsigned short state[3]) {
  return (long)(rand48_step(state) >> 17);
}

unsigned short *seed48(unsigned short state[3]) {
  static unsigned short earlier[3];
  rand48_split(earlier, rand48_restart(rand48_join(state), RAND48_USUAL_RULE));
  return earlier;
}

void srand48(long seed) {
  rand48_restart((uint64_t)(uint32_t)seed << 16 | 0x330e, RAND48_USUAL_RULE);
}
