// Covers: strfromd strfromf strfroml
#include <stdlib.h>

#include "harness/test.h"

TEST(strfromd_takes_a_precision_and_a_conversion) {
  char text[16];
  CHECK(strfromd(text, sizeof text, "%.2E", 1234.5) == 8 && same_text(text, "1.23E+03"));
  CHECK(strfromf(text, sizeof text, "%a", 0.75F) == 8 && same_text(text, "0x1.8p-1"));
  CHECK(strfroml(text, 4, "%f", 2.5L) == 8 && same_text(text, "2.5"));
  CHECK(strfromd(NULL, 0, "%.f", 99.5) == 3);
}
