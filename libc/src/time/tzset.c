// The only time zone.
#include <time.h>

char *tzname[2] = {"UTC", "UTC"};
long timezone = 0;
int daylight = 0;

void tzset(void) {
  tzname[0] = tzname[1] = "UTC";
  timezone = daylight = 0;
}
