// A call may always lock its stream, so these are the plain forms.
#include <stdio.h>

int getc_unlocked(FILE *file) {
  return fgetc(file);
}

int getchar_unlocked(void) {
  return getchar();
}

int putc_unlocked(int character, FILE *file) {
  return fputc(character, file);
}

int putchar_unlocked(int character) {
  return putchar(character);
}
