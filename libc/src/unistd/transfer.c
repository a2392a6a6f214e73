// Reading and writing through descriptors.
#include "internal/call.h"
#include <unistd.h>

enum { TRANSFER_OWN_POSITION = -1, TRANSFER_LOCKS = 64 };

// A long read takes several requests, between which no other thread may move the position.
static uint64_t transfer_locks[TRANSFER_LOCKS];

// Returns CGPU_REPLY_AGAIN if there is no input yet.
static inline ssize_t transfer_read_ready(int descriptor, char *bytes, size_t limit, off_t offset) {
  size_t length = 0;
  int64_t part;
  // A reply that fills its room is a whole number of slots, and more may follow it.
  do {
    struct cgpu_call numbers = {descriptor, (int64_t)(limit - length),
                                offset < 0 ? offset : offset + (off_t)length};
    part = call_fetch_alone(CGPU_OPCODE_PREAD, 0, bytes + length, numbers, NULL);
    length += part > 0 ? (size_t)part : 0;
  } while (part > 0 && (uint32_t)part % CGPU_SLOT_BYTES == 0 && length < limit);
  return length > 0 ? (ssize_t)length : part;
}

CHANNEL_SHARED ssize_t transfer_read(int descriptor, void *bytes, size_t limit, off_t offset) {
  uint64_t *lock = &transfer_locks[(unsigned)descriptor % TRANSFER_LOCKS];
  ssize_t length = 0;
  for (uint64_t turns = gpu_active_lanes(); turns != 0; turns &= turns - 1) {
    if (turns_is_mine(turns)) {
      do {
        turns_lock(lock);
        length = transfer_read_ready(descriptor, bytes, limit, offset);
        turns_unlock(lock);
        if (length == CGPU_REPLY_AGAIN)
          gpu_pause();
      } while (length == CGPU_REPLY_AGAIN);
    }
  }
  return length;
}

static inline ssize_t transfer_write(int descriptor, const void *bytes, size_t count,
                                     off_t offset) {
  return call_with_bytes(CGPU_OPCODE_PWRITE, (struct cgpu_call){descriptor, offset, 0}, bytes,
                         count);
}

static inline bool transfer_allows(off_t offset) {
  if (offset < 0)
    errno = EINVAL;
  return offset >= 0;
}

ssize_t read(int descriptor, void *bytes, size_t limit) {
  return transfer_read(descriptor, bytes, limit, TRANSFER_OWN_POSITION);
}

ssize_t pread(int descriptor, void *bytes, size_t limit, off_t offset) {
  return transfer_allows(offset) ? transfer_read(descriptor, bytes, limit, offset) : -1;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
  return transfer_write(descriptor, bytes, count, TRANSFER_OWN_POSITION);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t count, off_t offset) {
  return transfer_allows(offset) ? transfer_write(descriptor, bytes, count, offset) : -1;
}
