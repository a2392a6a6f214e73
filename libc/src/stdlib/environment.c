// Changes to the environment, which the host keeps.
#include "internal/call.h"
#include "internal/null_default.h"
#include <stdlib.h>
#include <string.h>

int clearenv(void) {
  return (int)call_with_numbers(CGPU_OPCODE_CLEARENV, 0, 0, 0);
}

int putenv(char *entry) {
  const char *sign = strchr(entry, '=');
  if (!sign)
    return unsetenv(entry);
  struct channel_message message;
  channel_begin(&message, CGPU_OPCODE_SETENV, 0);
  channel_send(&message, &(struct cgpu_call){true, 0, 0}, sizeof(struct cgpu_call), CGPU_CONTINUES);
  channel_send(&message, entry, (size_t)(sign - entry), CGPU_CONTINUES);
  request_add_string(&message, "", CGPU_CONTINUES);
  request_add_string(&message, sign + 1, CGPU_ENDS_AND_WAITS);
  return (int)request_result(&message);
}

// The host refuses the empty name that stands for a null one.
WITH_NULL_DEFAULT int setenv(const char *name, const char *value, int overwrite) {
  return (int)call_with_strings(CGPU_OPCODE_SETENV, name ? name : "", value ? value : "",
                                overwrite);
}

WITH_NULL_DEFAULT int unsetenv(const char *name) {
  return (int)call_with_strings(CGPU_OPCODE_UNSETENV, name ? name : "", NULL, 0);
}
