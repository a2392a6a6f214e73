#include <libgen.h>
#include <string.h>

char *dirname(char *path) {
  size_t length = path ? strlen(path) : 0;
  while (length > 1 && path[length - 1] == '/')
    length--;
  while (length > 0 && path[length - 1] != '/')
    length--;
  if (length == 0)
    return ".";
  while (length > 1 && path[length - 1] == '/')
    length--;
  if (path[length] != '\0')
    path[length] = '\0';
  return path;
}
