// setjmp and longjmp for AArch64. A jmp_buf holds the registers that a call preserves, the return
// address and the stack pointer.
#ifndef CGPU_SETJMP_AARCH64_H
#define CGPU_SETJMP_AARCH64_H

#include <setjmp.h>

__attribute__((naked)) int setjmp(jmp_buf buffer) {
  __asm__("stp d8, d9, [x0, 0]\n"
          "stp d10, d11, [x0, 16]\n"
          "stp d12, d13, [x0, 32]\n"
          "stp d14, d15, [x0, 48]\n"
          "stp x19, x20, [x0, 64]\n"
          "stp x21, x22, [x0, 80]\n"
          "stp x23, x24, [x0, 96]\n"
          "stp x25, x26, [x0, 112]\n"
          "stp x27, x28, [x0, 128]\n"
          "stp x29, x30, [x0, 144]\n"
          "mov x9, sp\n"
          "str x9, [x0, 160]\n"
          "mov w0, wzr\n"
          "ret");
}

__attribute__((naked)) void longjmp(jmp_buf buffer, int value) {
  __asm__("ldp d8, d9, [x0, 0]\n"
          "ldp d10, d11, [x0, 16]\n"
          "ldp d12, d13, [x0, 32]\n"
          "ldp d14, d15, [x0, 48]\n"
          "ldp x19, x20, [x0, 64]\n"
          "ldp x21, x22, [x0, 80]\n"
          "ldp x23, x24, [x0, 96]\n"
          "ldp x25, x26, [x0, 112]\n"
          "ldp x27, x28, [x0, 128]\n"
          "ldp x29, x30, [x0, 144]\n"
          "ldr x9, [x0, 160]\n"
          "mov sp, x9\n"
          "cmp w1, 0\n"
          "csinc w0, w1, wzr, ne\n"
          "ret");
}

#endif
