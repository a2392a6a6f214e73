// Marks a function that puts another pointer in the place of a null argument.
//
// Inlined, it would choose between an address on its caller's stack and that other one in a scalar
// register. For gfx90a, LLVM 19 then takes the wrong one, and LLVM 22 fails. The link of `cgpu cc`
// avoids that in another way, but a program may have its own.
#ifndef CGPU_INTERNAL_NULL_DEFAULT_H
#define CGPU_INTERNAL_NULL_DEFAULT_H

#define WITH_NULL_DEFAULT __attribute__((noinline))

#endif
