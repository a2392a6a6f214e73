// setjmp and longjmp where code cannot load a stack pointer and go elsewhere. longjmp only marks a
// jump as pending. The link of a direct program (xtask/src/program/rewrite/jumps.rs) makes every
// function return early while one is, and puts calls of these helpers in the place of setjmp.
#ifndef CGPU_SETJMP_EARLY_RETURNS_H
#define CGPU_SETJMP_EARLY_RETURNS_H

#include "internal/thread_state.h"
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

// Weak, so that the library's own compile neither inlines one nor draws conclusions from it.
#define JUMP_HELPER __attribute__((weak, visibility("hidden")))

// Each running function that calls setjmp has one on its stack.
struct jump_frame {
  // The function's number, from its first setjmp until it returns.
  volatile uint32_t owner;
  // Which of its calls of setjmp the pending jump goes to, or 0.
  uint32_t site;
  int value;
};
_Static_assert(sizeof(struct jump_frame) == 3 * sizeof(uint32_t), "the link reserves three words");

enum { JUMP_FRAME, JUMP_OWNER, JUMP_SITE };

__attribute__((cold)) static _Noreturn void jump_refuse(const char *message) {
  (void)fputs(message, stderr);
  abort();
}

// As a function begins, and as it returns.
JUMP_HELPER void __cgpu_jump_reset(struct jump_frame *frame) {
  frame->owner = 0;
  frame->site = 0;
}

JUMP_HELPER void __cgpu_jump_mark(jmp_buf buffer, struct jump_frame *frame, uint32_t owner,
                                  uint32_t site) {
  frame->owner = owner;
  frame->value = 0;
  buffer->__words[JUMP_FRAME] = (uintptr_t)frame;
  buffer->__words[JUMP_OWNER] = owner;
  buffer->__words[JUMP_SITE] = site;
}

// What setjmp gives, each time that it returns.
JUMP_HELPER int __cgpu_jump_value(const struct jump_frame *frame) {
  return frame->value;
}

JUMP_HELPER void __cgpu_jump_begin(jmp_buf buffer, int value) {
  struct jump_frame *frame = (struct jump_frame *)buffer->__words[JUMP_FRAME];
  if (!frame || frame->owner != buffer->__words[JUMP_OWNER])
    jump_refuse("longjmp: no function that is still running in this thread gave this jmp_buf to "
                "setjmp\n");
  frame->site = (uint32_t)buffer->__words[JUMP_SITE];
  frame->value = value ? value : 1;
  GPU_OWN(__cgpu_is_jumping) = 1;
}

JUMP_HELPER bool __cgpu_jump_is_pending(void) {
  return __builtin_expect(GPU_OWN(__cgpu_is_jumping), 0);
}

// Ends the pending jump if it is for this frame, and gives its site. Otherwise it gives 0.
JUMP_HELPER uint32_t __cgpu_jump_land(struct jump_frame *frame) {
  uint32_t site = frame->site;
  frame->site = 0;
  GPU_OWN(__cgpu_is_jumping) = site == 0;
  return site;
}

// Not inlined, so that a call which was not replaced is still there to be refused.
JUMP_HELPER __attribute__((noinline)) int setjmp(jmp_buf buffer) {
  (void)buffer;
  jump_refuse(__CGPU_SETJMP_NEEDS_THE_LINK "\n");
}

void longjmp(jmp_buf buffer, int value) {
  __cgpu_jump_begin(buffer, value);
  __builtin_trap();
}

#endif
