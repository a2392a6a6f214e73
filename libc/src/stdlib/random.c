// BSD's additive generator, seeded so that it gives glibc's sequences. A state is a word that holds
// its kind and its place, and then a ring of numbers. The smallest kind is a congruential
// generator.
#include "internal/turns.h"
#include <errno.h>
#include <stdlib.h>

// A state is any array of bytes.
typedef __attribute__((may_alias, aligned(1))) uint32_t random_word;

enum { RANDOM_KINDS = 5, RANDOM_USUAL_KIND = 3, RANDOM_MODULUS = 0x7fffffff };

static const struct random_kind {
  uint16_t least_size;
  uint8_t length, lag;
} random_kinds[RANDOM_KINDS] = {{8, 1, 0}, {32, 7, 3}, {64, 15, 1}, {128, 31, 3}, {256, 63, 1}};

static uint64_t random_lock;
static random_word random_first_state[32];
// Null until the first call.
static random_word *random_state;

__attribute__((noinline)) static uint32_t random_step(random_word *state) {
  uint32_t kind = state[0] % RANDOM_KINDS, length = random_kinds[kind].length;
  random_word *ring = state + 1;
  if (kind == 0)
    return ring[0] = (ring[0] * 1103515245 + 12345) & RANDOM_MODULUS;
  uint32_t rear = state[0] / RANDOM_KINDS % length, front = rear + random_kinds[kind].lag;
  state[0] = (rear + 1) * RANDOM_KINDS + kind;
  return (ring[front < length ? front : front - length] += ring[rear]) >> 1;
}

__attribute__((noinline)) static void random_fill(random_word *state, uint32_t kind,
                                                  uint32_t seed) {
  uint32_t length = random_kinds[kind].length;
  int64_t value = seed != 0 ? (int32_t)seed : 1;
  state[0] = kind;
  for (uint32_t place = 1; place <= length; place++) {
    state[place] = (uint32_t)value;
    value = value * 16807 % RANDOM_MODULUS;
    value += value < 0 ? RANDOM_MODULUS : 0;
  }
  for (uint32_t left = kind > 0 ? 10 * length : 0; left > 0; left--)
    random_step(state);
}

enum random_action { RANDOM_DRAW, RANDOM_SEED, RANDOM_SWITCH };

// Returns the number that is drawn, or else the earlier state.
static inline uintptr_t random_act(enum random_action action, uintptr_t argument) {
  if (!random_state)
    random_fill(random_state = random_first_state, RANDOM_USUAL_KIND, 1);
  random_word *earlier = random_state;
  if (action == RANDOM_DRAW)
    return random_step(earlier);
  if (action == RANDOM_SEED)
    random_fill(earlier, earlier[0] % RANDOM_KINDS, (uint32_t)argument);
  else
    random_state = (random_word *)argument;
  return (uintptr_t)earlier;
}

__attribute__((noinline)) static uintptr_t random_act_alone(enum random_action action,
                                                            uintptr_t argument) {
  uintptr_t result = 0;
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1) {
    if (turns_is_mine(turns)) {
      turns_lock(&random_lock);
      result = random_act(action, argument);
      turns_unlock(&random_lock);
    }
  }
  return result;
}

char *initstate(unsigned seed, char *state, size_t size) {
  uint32_t fitting = 0;
  while (fitting < RANDOM_KINDS && size >= random_kinds[fitting].least_size)
    fitting++;
  if (fitting > 0)
    random_fill((random_word *)state, fitting - 1, seed);
  return setstate(fitting > 0 ? state : NULL);
}

long random(void) {
  return (long)random_act_alone(RANDOM_DRAW, 0);
}

char *setstate(char *state) {
  if (!state) {
    errno = EINVAL;
    return NULL;
  }
  return (char *)random_act_alone(RANDOM_SWITCH, (uintptr_t)state);
}

void srandom(unsigned seed) {
  random_act_alone(RANDOM_SEED, seed);
}
