// The one hash table. Each bucket is a list, so the table is never full and no entry moves.
#include <errno.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct table_link {
  ENTRY entry;
  struct table_link *next;
};

static struct table_link **table_buckets;
static size_t table_size;

int hcreate(size_t expected) {
  if (table_buckets)
    return 0;
  table_buckets = (struct table_link **)calloc(expected | 1, sizeof *table_buckets);
  table_size = table_buckets ? expected | 1 : 0;
  return table_buckets != NULL;
}

void hdestroy(void) {
  for (; table_size > 0; table_size--) {
    for (struct table_link *next, *own = table_buckets[table_size - 1]; own; own = next) {
      next = own->next;
      free(own);
    }
  }
  free((void *)table_buckets);
  table_buckets = NULL;
}

ENTRY *hsearch(ENTRY item, ACTION action) {
  // FNV-1a (Fowler, Noll and Vo).
  uint32_t hash = 2166136261;
  for (const char *next = item.key; *next != '\0'; next++)
    hash = (hash ^ (unsigned char)*next) * 16777619;
  struct table_link **place = table_buckets ? &table_buckets[hash % table_size] : NULL;
  while (place && *place && strcmp((*place)->entry.key, item.key) != 0)
    place = &(*place)->next;
  if (place && !*place && action == ENTER) {
    *place = malloc(sizeof **place);
    if (*place)
      **place = (struct table_link){item, NULL};
  }
  if (place && *place)
    return &(*place)->entry;
  errno = action == ENTER ? ENOMEM : ESRCH;
  return NULL;
}
