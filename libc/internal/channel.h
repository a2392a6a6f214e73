// The device's side of the channel to the host. docs/channel.md has the protocol.
#ifndef CGPU_INTERNAL_CHANNEL_H
#define CGPU_INTERNAL_CHANNEL_H

#include "channel_state.h"
#include <errno.h>
#include <stddef.h>

// One copy of the code, which the optimiser does not move into the branches of its callers.
#define CHANNEL_SHARED static __attribute__((noinline, convergent, unused))

// A reply usually comes within this many looks, each of which crosses the bus.
enum { CHANNEL_EAGER_LOOKS = 8 };

enum { CHANNEL_SLOT_PAIRS = CGPU_SLOT_BYTES / sizeof(cgpu_word_pair) };

typedef __attribute__((may_alias)) uint64_t channel_word;

struct channel_message {
  // All zeros if the message did not wait for one.
  struct cgpu_reply reply;
  // Above every ticket until the first part is sent.
  uint64_t first_ticket;
  // Where the bytes of the reply go.
  unsigned char *destination;
  uint32_t stream;
  uint8_t opcode;
};

// Field by field, because an initialiser may become a call of memset.
static inline void channel_begin(struct channel_message *message, enum cgpu_opcode opcode,
                                 uint32_t stream) {
  message->reply.value = 0;
  message->reply.offset = 0;
  message->reply.length = message->reply.error = 0;
  message->first_ticket = UINT64_MAX;
  message->destination = NULL;
  message->stream = stream;
  message->opcode = (uint8_t)opcode;
}

static inline struct cgpu_slot *channel_slot(uint64_t ticket) {
  return &__cgpu_channel.shared->slots[ticket % CGPU_CHANNEL_SLOTS];
}

// The word at `start`, with zeros from `length` on. All targets are little-endian.
static inline uint64_t channel_gather(const unsigned char *bytes, uint32_t start, uint32_t length) {
  if (start + 8 <= length && (uintptr_t)bytes % 8 == 0)
    return *(const channel_word *)(bytes + start);
  uint64_t word = 0;
#pragma nounroll
  for (uint32_t index = start; index < start + 8 && index < length; index++)
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): they are all set.
    word |= (uint64_t)bytes[index] << 8 * (index - start);
  return word;
}

// Loads a slot's worth at a time, so that the loads share one wait for the bus. As a builtin copy
// they would become a loop over bytes.
__attribute__((no_builtin)) CHANNEL_SHARED void
channel_fetch(unsigned char *to, const cgpu_word_pair *from, uint32_t length) {
  for (uint32_t start = 0; start < length; start += CGPU_SLOT_BYTES, from += CHANNEL_SLOT_PAIRS) {
    // The first array stays in registers. A store to the second would hold up the next load.
    cgpu_word_pair loaded[CHANNEL_SLOT_PAIRS], pairs[CHANNEL_SLOT_PAIRS];
    for (int index = 0; index < CHANNEL_SLOT_PAIRS; index++)
      loaded[index] = from[index];
    for (int index = 0; index < CHANNEL_SLOT_PAIRS; index++)
      pairs[index] = loaded[index];
    uint32_t count = length - start < CGPU_SLOT_BYTES ? length - start : CGPU_SLOT_BYTES;
    uint32_t done = 0;
#pragma nounroll
    for (; done + 8 <= count && (uintptr_t)to % 8 == 0; done += 8)
      *(channel_word *)(to + start + done) = ((const channel_word *)pairs)[done / 8];
#pragma nounroll
    for (; done < count; done++)
      to[start + done] = ((const unsigned char *)pairs)[done];
  }
}

// The next four functions hold tickets, so every lane of a group must take the same way at each of
// their branches. A lane that parted from the others could be left suspended with its ticket,
// behind any lane of its warp that then waits for the host.

// Waits until the slots of tickets [first, end) are free. Only the first group in line asks the
// host.
static inline void channel_await_slots(uint64_t first, uint64_t end) {
  struct channel_progress *progress = &__cgpu_channel_progress;
  struct cgpu_channel *shared = __cgpu_channel.shared;
  for (;;) {
    uint64_t limit = gpu_load_acquire(&progress->released) + CGPU_CHANNEL_SLOTS;
    if (end <= limit)
      return;
    if (first <= limit) {
      gpu_raise_release(&progress->output_error, gpu_load_acquire(&shared->output_error));
      gpu_raise_release(&progress->released, gpu_load_acquire(&shared->released));
    }
    gpu_pause();
  }
}

// Gives `lanes` consecutive tickets whose slots are free.
static inline uint64_t channel_claim(uint64_t lanes) {
  uint64_t count = (uint64_t)__builtin_popcountll(lanes);
  uint32_t rank = gpu_rank(lanes);
  uint64_t first = gpu_broadcast_wide(
      lanes, gpu_fetch_add(&__cgpu_channel_progress.next_ticket, rank == 0 ? count : 0));
  channel_await_slots(first, first + count);
  return first + rank;
}

// Puts one part in a slot, and returns its ticket.
CHANNEL_SHARED uint64_t channel_post(struct channel_message *message, const cgpu_word_pair *pairs,
                                     uint32_t length, enum cgpu_ending ending) {
  uint64_t lanes = gpu_active_lanes();
  uint64_t ticket = channel_claim(lanes);
  message->first_ticket = ticket < message->first_ticket ? ticket : message->first_ticket;
  struct cgpu_slot *slot = channel_slot(ticket);
#pragma nounroll
  for (uint32_t index = 0; gpu_ballot(lanes, index * sizeof *pairs < length); index++)
    slot->pairs[index] = pairs[index];
  struct cgpu_part part = {message->first_ticket, message->stream, (uint16_t)length,
                           message->opcode, (uint8_t)ending};
  // Volatile, or it crosses the bus as four stores.
  *(volatile cgpu_word_pair *)&slot->part = *(const cgpu_word_pair *)&part;
  gpu_store_release(&slot->stamp, ticket + 1);
  return ticket;
}

// Posts the last part and takes the reply. A lane with a destination holds a stream's lock, and so
// is alone in its group.
CHANNEL_SHARED void channel_exchange(struct channel_message *message, const cgpu_word_pair *pairs,
                                     uint32_t length) {
  uint64_t lanes = gpu_active_lanes();
  uint64_t ticket = channel_post(message, pairs, length, CGPU_ENDS_AND_WAITS);
  struct cgpu_slot *slot = channel_slot(ticket);
  for (uint32_t looks = 0; gpu_ballot(lanes, gpu_load_acquire(&slot->answered) != ticket + 1);
       looks++)
    if (looks >= CHANNEL_EAGER_LOOKS)
      gpu_pause();
  *(cgpu_word_pair *)&message->reply = *(const cgpu_word_pair *)&slot->reply;
  if (message->destination)
    channel_fetch(message->destination,
                  (const cgpu_word_pair *)((char *)__cgpu_channel.shared + message->reply.offset),
                  message->reply.length);
  gpu_store_release(&slot->stamp, 0);
}

// Lanes differ in their lengths, alignments and endings, so all that is settled before they claim.
CHANNEL_SHARED void channel_send_part(struct channel_message *message, const unsigned char *bytes,
                                      uint32_t length, enum cgpu_ending ending) {
  cgpu_word_pair pairs[CHANNEL_SLOT_PAIRS];
#pragma nounroll
  for (uint32_t start = 0; start < length; start += sizeof *pairs)
    pairs[start / sizeof *pairs] = (cgpu_word_pair){channel_gather(bytes, start, length),
                                                    channel_gather(bytes, start + 8, length)};
  if (ending == CGPU_ENDS_AND_WAITS)
    channel_exchange(message, pairs, length);
  else
    channel_post(message, pairs, length, ending);
}

// Adds any number of bytes to the message. With no channel, it makes up a reply that says so.
CHANNEL_SHARED void channel_send(struct channel_message *message, const void *bytes, size_t length,
                                 enum cgpu_ending ending) {
  if (!__cgpu_channel.shared) {
    message->reply.value = -1;
    message->reply.error = ENOTCONN;
    return;
  }
  for (const unsigned char *next = bytes;; next += CGPU_SLOT_BYTES, length -= CGPU_SLOT_BYTES) {
    bool is_last = length <= CGPU_SLOT_BYTES;
    channel_send_part(message, next, is_last ? (uint32_t)length : CGPU_SLOT_BYTES,
                      is_last ? ending : CGPU_CONTINUES);
    if (is_last)
      return;
  }
}

#endif
