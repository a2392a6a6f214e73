// What fflush and fclose share.
#ifndef CGPU_STDIO_FLUSHING_H
#define CGPU_STDIO_FLUSHING_H

#include "internal/gpu/unordered.h"
#include "reading.h"

typedef int (*flusher)(enum cgpu_opcode opcode, FILE *file);

// Set when a memory stream is opened, so that a program which opens none has none of their code.
static uint64_t flushing_hook;

// `opcode` flushes all streams, or flushes or closes `file`.
static inline int flushing_plainly(enum cgpu_opcode opcode, FILE *file) {
  if (opcode == CGPU_OPCODE_FLUSH_ALL)
    return (int)request_send(opcode, 0, NULL, 0);
  return (int)reading_request(opcode, file, NULL, 0);
}

static inline int flushing_request(enum cgpu_opcode opcode, FILE *file) {
  flusher hook = (flusher)__atomic_load_n(&flushing_hook, __ATOMIC_RELAXED);
  return hook ? hook(opcode, file) : flushing_plainly(opcode, file);
}

#endif
