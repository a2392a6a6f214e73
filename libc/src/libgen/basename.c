#include <libgen.h>
#include <string.h>

char *basename(char *path) {
  if (!path || *path == '\0')
    return ".";
  char *last = path + strlen(path) - 1;
  while (last > path && *last == '/')
    *last-- = '\0';
  while (last > path && last[-1] != '/')
    last--;
  return last;
}
