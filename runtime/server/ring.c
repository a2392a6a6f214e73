// Takes parts from the ring, joins them into requests, and answers and releases their slots.
#include "state.h"
#include <errno.h>
#include <string.h>

enum { BATCH_SLOTS = CGPU_CHANNEL_SLOTS / 16, PREFETCH_DISTANCE = 16 };

enum slot_progress { SLOT_EXPECTED, SLOT_TAKEN, SLOT_ANSWERED };

static struct cgpu_slot *slot_of(const struct cgpu_server *server, uint64_t ticket) {
  return &server->channel->slots[ticket % CGPU_CHANNEL_SLOTS];
}

static unsigned char *progress_of(struct cgpu_server *server, uint64_t ticket) {
  return &server->ring.progress[ticket % CGPU_CHANNEL_SLOTS];
}

static uint64_t stamp_of(const struct cgpu_server *server, uint64_t ticket) {
  return __atomic_load_n(&slot_of(server, ticket)->stamp, __ATOMIC_ACQUIRE);
}

// Adds the part to its message, and performs that if it is whole. Returns an errno value, or 0.
static int join_part(struct cgpu_server *server, uint64_t ticket, struct cgpu_request *request) {
  struct cgpu_part part = request->part;
  if (part.length > CGPU_SLOT_BYTES || part.ending > CGPU_ENDS_AND_WAITS)
    return EPROTO;
  bool is_first = part.message == ticket;
  if (is_first && part.ending != CGPU_CONTINUES) {
    __cgpu_perform(server, request);
    return 0;
  }
  struct cgpu_messages *unfinished = &server->ring.unfinished;
  struct cgpu_message *message = is_first ? __cgpu_messages_add(unfinished, ticket)
                                          : __cgpu_messages_find(unfinished, part.message);
  if (!message)
    return is_first ? ENOMEM : EPROTO;
  if (!__cgpu_message_append(message, request->bytes, part.length)) {
    __cgpu_messages_remove(unfinished, message);
    return ENOMEM;
  }
  if (part.ending != CGPU_CONTINUES) {
    request->bytes = message->bytes;
    request->length = message->length;
    __cgpu_perform(server, request);
    __cgpu_messages_remove(unfinished, message);
  }
  return 0;
}

static bool has_long_reply(struct cgpu_part part) {
  return part.ending == CGPU_ENDS_AND_WAITS &&
         (part.opcode == CGPU_OPCODE_READ || part.opcode == CGPU_OPCODE_PREAD ||
          part.opcode == CGPU_OPCODE_MEMORY_READ || part.opcode == CGPU_OPCODE_READLINK ||
          part.opcode == CGPU_OPCODE_REALPATH || part.opcode == CGPU_OPCODE_GETCWD);
}

// A long reply gets a large buffer if the next one is free, and otherwise makes do with its slot.
static void offer_buffer(struct cgpu_server *server, uint64_t ticket,
                         struct cgpu_request *request) {
  struct cgpu_ring *ring = &server->ring;
  if (ring->buffer_free_at[ring->next_buffer] > ring->released)
    return;
  request->room = server->channel->read_buffers[ring->next_buffer];
  request->room_size = CGPU_READ_BUFFER_BYTES;
  ring->buffer_free_at[ring->next_buffer] = ticket + 1;
  ring->next_buffer = (ring->next_buffer + 1) % CGPU_READ_BUFFERS;
}

// The device may scribble on the slot at any time, so this works on a copy: what is checked is
// used. Returns false if nothing came of it, as of a read that found no input yet.
static bool take_part(struct cgpu_server *server, uint64_t ticket) {
  *progress_of(server, ticket) = SLOT_TAKEN;
  if (server->has_exited)
    return false;
  struct cgpu_slot *slot = slot_of(server, ticket);
  char bytes[CGPU_SLOT_BYTES];
  memcpy(bytes, slot->pairs, sizeof bytes);
  struct cgpu_request request = {.part = slot->part,
                                 .bytes = bytes,
                                 .room = (unsigned char *)slot->pairs,
                                 .room_size = CGPU_SLOT_BYTES};
  // Keeps the compiler from reading the slot again in place of the copy.
  atomic_signal_fence(memory_order_seq_cst);
  request.length = request.part.length;
  if (has_long_reply(request.part))
    offer_buffer(server, ticket, &request);

  int error = join_part(server, ticket, &request);
  if (error) {
    cgpu_record_error(server, error);
    request.reply = (struct cgpu_reply){.value = -1, .error = (uint16_t)error};
  }
  if (request.part.ending == CGPU_ENDS_AND_WAITS) {
    request.reply.offset = (uint32_t)(request.room - (unsigned char *)server->channel);
    slot->reply = request.reply;
    __atomic_store_n(&slot->answered, ticket + 1, __ATOMIC_RELEASE);
    *progress_of(server, ticket) = SLOT_ANSWERED;
  }
  if (request.part.opcode == CGPU_OPCODE_READ)
    return request.reply.length || request.reply.value;
  return request.reply.value != CGPU_REPLY_AGAIN;
}

static void release_slots(struct cgpu_server *server) {
  struct cgpu_ring *ring = &server->ring;
  uint64_t before = ring->released;
  for (; ring->released < ring->next; ring->released++) {
    unsigned char *progress = progress_of(server, ring->released);
    if (*progress == SLOT_ANSWERED && stamp_of(server, ring->released) != 0)
      break;
    *progress = SLOT_EXPECTED;
  }
  if (ring->released != before)
    __atomic_store_n(&server->channel->released, ring->released, __ATOMIC_RELEASE);
}

static bool has_same_version(struct cgpu_server *server) {
  uint64_t version = __atomic_load_n(&server->channel->device_version, __ATOMIC_ACQUIRE);
  if (version != 0 && version != CGPU_CHANNEL_VERSION)
    cgpu_record_error(server, EPROTONOSUPPORT);
  return version == CGPU_CHANNEL_VERSION;
}

bool __cgpu_serve_in_order(struct cgpu_server *server) {
  struct cgpu_ring *ring = &server->ring;
  if (!has_same_version(server))
    return false;
  uint64_t first = ring->next;
  uint64_t in_vain = 0;
  for (; ring->next < first + BATCH_SLOTS && ring->next < ring->released + CGPU_CHANNEL_SLOTS;
       ring->next++) {
    if (*progress_of(server, ring->next) != SLOT_EXPECTED)
      continue;
    if (stamp_of(server, ring->next) != ring->next + 1)
      break;
    const struct cgpu_slot *later = slot_of(server, ring->next + PREFETCH_DISTANCE);
    __builtin_prefetch(later);
    __builtin_prefetch((const char *)(later + 1) - 1);
    in_vain += !take_part(server, ring->next);
  }
  release_slots(server);
  // Passing over what a flush took is work too: the device may be waiting for those slots.
  return ring->next - first > in_vain;
}

// A ticket that is not stamped belongs to a call that has not returned, and may never. The stamps
// are read from the last to the first, so if a part is seen, so is every part that was stamped
// before its ticket was taken.
void __cgpu_serve_past_gaps(struct cgpu_server *server) {
  if (!has_same_version(server))
    return;
  uint64_t first = server->ring.next;
  size_t count = server->ring.released + CGPU_CHANNEL_SLOTS - first;
  bool is_stamped[CGPU_CHANNEL_SLOTS];
  for (size_t offset = count; offset-- > 0;)
    is_stamped[offset] = stamp_of(server, first + offset) == first + offset + 1;
  for (size_t offset = 0; offset < count; offset++)
    if (is_stamped[offset] && *progress_of(server, first + offset) == SLOT_EXPECTED)
      take_part(server, first + offset);
}
