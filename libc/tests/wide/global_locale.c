// Covers: setlocale
#include <stdlib.h>

#include "utf8.h"

TEST(setlocale_restores_what_it_has_named) {
  if (!test_has_one_thread(test))
    return;
  CHECK(same_text(setlocale(LC_CTYPE, "C.UTF-8"), "C.UTF-8") && mblen("é", 2) == 2);
  const char *name = setlocale(LC_ALL, NULL);
  char *mixed = test->stack_memory[0];
  reference_copy(mixed, name, reference_length(name) + 1);
  CHECK(same_bytes(mixed, "LC_CTYPE=C.UTF-8;LC_NUMERIC=C;", 30));
  CHECK(same_text(setlocale(LC_ALL, "C.UTF-8"), "C.UTF-8") && !setlocale(LC_ALL, "C.UTF-16"));
  CHECK(same_text(setlocale(LC_ALL, mixed), mixed) && same_text(setlocale(LC_TIME, NULL), "C"));

  // A thread's own locale counts first, and a copy does not follow the global one.
  locale_t copy = duplocale(LC_GLOBAL_LOCALE);
  CHECK(setlocale(LC_ALL, "C") && mblen("é", 2) == -1 && uselocale(copy) && mblen("é", 2) == 2);
  leave_utf8();
}
