// Messages of which the server has seen some parts, but not yet the last.
#ifndef CGPU_SERVER_MESSAGES_H
#define CGPU_SERVER_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CGPU_MESSAGE_BUCKETS = 65521 };

struct cgpu_message {
  struct cgpu_message *next;
  uint64_t first_ticket;
  size_t length, capacity;
  char *bytes;
};

struct cgpu_messages {
  struct cgpu_message *buckets[CGPU_MESSAGE_BUCKETS];
};

// These two return NULL and false when memory runs out.
struct cgpu_message *__cgpu_messages_add(struct cgpu_messages *messages, uint64_t first_ticket);
bool __cgpu_message_append(struct cgpu_message *message, const void *bytes, size_t length);

struct cgpu_message *__cgpu_messages_find(struct cgpu_messages *messages, uint64_t first_ticket);
void __cgpu_messages_remove(struct cgpu_messages *messages, struct cgpu_message *message);
void __cgpu_messages_clear(struct cgpu_messages *messages);

#endif
