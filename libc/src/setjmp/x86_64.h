// setjmp and longjmp for the System V convention of x86-64. A jmp_buf holds the registers that a
// call preserves, and then the stack pointer and the address with which setjmp returns.
#ifndef CGPU_SETJMP_X86_64_H
#define CGPU_SETJMP_X86_64_H

#include <setjmp.h>

__attribute__((naked)) int setjmp(jmp_buf buffer) {
  __asm__("mov %r12, 0(%rdi)\n"
          "mov %r13, 8(%rdi)\n"
          "mov %r14, 16(%rdi)\n"
          "mov %r15, 24(%rdi)\n"
          "mov %rbx, 32(%rdi)\n"
          "mov %rbp, 40(%rdi)\n"
          "mov %rsp, 48(%rdi)\n"
          "mov (%rsp), %rcx\n"
          "mov %rcx, 56(%rdi)\n"
          "xor %eax, %eax\n"
          "ret");
}

// It puts the return address back where it was, and returns as setjmp did.
__attribute__((naked)) void longjmp(jmp_buf buffer, int value) {
  __asm__("mov $1, %eax\n"
          "test %esi, %esi\n"
          "cmovne %esi, %eax\n"
          "mov 0(%rdi), %r12\n"
          "mov 8(%rdi), %r13\n"
          "mov 16(%rdi), %r14\n"
          "mov 24(%rdi), %r15\n"
          "mov 32(%rdi), %rbx\n"
          "mov 40(%rdi), %rbp\n"
          "mov 56(%rdi), %rcx\n"
          "mov 48(%rdi), %rsp\n"
          "mov %rcx, (%rsp)\n"
          "ret");
}

#endif
