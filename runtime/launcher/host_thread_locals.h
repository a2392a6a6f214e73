// The _Thread_local variables of a program on the host, where one thread stands for many in turn.
#ifndef CGPU_LAUNCHER_HOST_THREAD_LOCALS_H
#define CGPU_LAUNCHER_HOST_THREAD_LOCALS_H

// Finds those of the shared object that dlopen gave as `library`.
void host_thread_locals_find(void *library);

// Gives the calling thread's their first values. Each thread must call it before the program's
// code, because glibc before 2.40 loses vector registers if it has to allocate them at their first
// use.
void host_thread_locals_reset(void);

#endif
