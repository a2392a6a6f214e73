// The device's environment, which is the host's until the device first changes it, and then a copy.
#include "state.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char **__cgpu_environment_of(const struct cgpu_server *server) {
  static char *none[] = {NULL};
  if (server->environment)
    return server->environment;
  return environ ? environ : none;
}

// The entry of the variable, or else the null one at the end.
static char **entry_for(char **entries, const char *name) {
  size_t length = strlen(name);
  while (*entries &&
         (length == 0 || strncmp(*entries, name, length) != 0 || (*entries)[length] != '='))
    entries++;
  return entries;
}

// A value is copied to the channel once and stays there, so the device's pointer stays valid.
int64_t __cgpu_find_variable(struct cgpu_server *server, const char *name) {
  const char *entry = *entry_for(__cgpu_environment_of(server), name);
  if (!entry)
    return 0;
  const char *value = entry + strlen(name) + 1;
  char *values = server->channel->variables;
  size_t size = strlen(value) + 1, used = server->variable_bytes, start = 0;
  while (start + size <= used && memcmp(values + start, value, size) != 0)
    start += strnlen(values + start, used - start) + 1;
  if (start + size > used) {
    if (size > CGPU_VARIABLE_BYTES - used)
      return cgpu_fail(ENOMEM);
    start = used;
    memcpy(values + start, value, size);
    server->variable_bytes += size;
  }
  return (int64_t)(offsetof(struct cgpu_channel, variables) + start);
}

static void free_entries(char **entries) {
  for (char **entry = entries; entry && *entry; entry++)
    free(*entry);
  free((void *)entries);
}

void __cgpu_environment_free(struct cgpu_server *server) {
  free_entries(server->environment);
}

// Takes over `entries`. If they are not `complete`, memory ran out, and nothing changes.
static int replace_environment(struct cgpu_server *server, char **entries, bool complete) {
  free_entries(complete ? server->environment : entries);
  if (!complete)
    return cgpu_fail(ENOMEM);
  server->environment = entries;
  return 0;
}

int __cgpu_clear_variables(struct cgpu_server *server) {
  char **entries = (char **)calloc(1, sizeof *entries);
  return replace_environment(server, entries, entries != NULL);
}

int __cgpu_set_variable(struct cgpu_server *server, const char *name, const char *value,
                        bool overwrites) {
  if (*name == '\0' || strchr(name, '='))
    return cgpu_fail(EINVAL);
  char **earlier = __cgpu_environment_of(server);
  if (!overwrites && *entry_for(earlier, name))
    return 0;
  size_t count = (size_t)(entry_for(earlier, "") - earlier), kept = 0;
  char **entries = (char **)calloc(count + 2, sizeof *entries);
  bool complete = entries != NULL;
  for (size_t index = 0; complete && index < count; index++)
    if (!*entry_for((char *[]){earlier[index], NULL}, name))
      complete = (entries[kept++] = strdup(earlier[index])) != NULL;
  if (complete && value && asprintf(&entries[kept], "%s=%s", name, value) < 0) {
    entries[kept] = NULL;
    complete = false;
  }
  return replace_environment(server, entries, complete);
}
