#include "messages.h"
#include <stdlib.h>
#include <string.h>

// The link that points to the message, or else the null link at the end of its bucket.
static struct cgpu_message **link_to(struct cgpu_messages *messages, uint64_t first_ticket) {
  struct cgpu_message **link = &messages->buckets[first_ticket % CGPU_MESSAGE_BUCKETS];
  while (*link && (*link)->first_ticket != first_ticket)
    link = &(*link)->next;
  return link;
}

struct cgpu_message *__cgpu_messages_add(struct cgpu_messages *messages, uint64_t first_ticket) {
  struct cgpu_message *message = calloc(1, sizeof *message);
  if (message) {
    message->first_ticket = first_ticket;
    *link_to(messages, first_ticket) = message;
  }
  return message;
}

bool __cgpu_message_append(struct cgpu_message *message, const void *bytes, size_t length) {
  size_t needed = message->length + length;
  if (needed >= message->capacity) {
    size_t capacity = 2 * needed + 1;
    char *larger = realloc(message->bytes, capacity);
    if (!larger)
      return false;
    message->bytes = larger;
    message->capacity = capacity;
  }
  memcpy(message->bytes + message->length, bytes, length);
  message->length = needed;
  return true;
}

struct cgpu_message *__cgpu_messages_find(struct cgpu_messages *messages, uint64_t first_ticket) {
  return *link_to(messages, first_ticket);
}

static void unlink_and_free(struct cgpu_message **link, struct cgpu_message *message) {
  *link = message->next;
  free(message->bytes);
  free(message);
}

void __cgpu_messages_remove(struct cgpu_messages *messages, struct cgpu_message *message) {
  unlink_and_free(link_to(messages, message->first_ticket), message);
}

void __cgpu_messages_clear(struct cgpu_messages *messages) {
  for (size_t bucket = 0; bucket < CGPU_MESSAGE_BUCKETS; bucket++)
    while (messages->buckets[bucket])
      unlink_and_free(&messages->buckets[bucket], messages->buckets[bucket]);
}
