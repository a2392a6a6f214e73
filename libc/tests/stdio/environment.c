// Covers: stdlib.h sys/time.h sys/times.h time.h unistd.h
// Shared state: the channel and the environment.
#include <stdlib.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include "scratch.h"

TEST(each_thread_sets_a_variable_of_its_own) {
  const char name[] = {'T', (char)('A' + test->thread / 16), (char)('A' + test->thread % 16), 0};
  CHECK(setenv(name, name + 1, true) == 0 && same_text(getenv(name), name + 1));
}

TEST(a_command_sees_changes_to_the_environment) {
  if (!test_has_one_thread(test))
    return;
  static char entry[] = "CGPU_TEST_B=x=y";
  CHECK(setenv("CGPU_TEST_A", "1", false) == 0 && setenv("CGPU_TEST_A", "2", false) == 0);
  CHECK(putenv(entry) == 0 && system("test $CGPU_TEST_A$CGPU_TEST_B = 1x=y") == 0);
  CHECK(unsetenv("CGPU_TEST_A") == 0 && !getenv("CGPU_TEST_A") && getenv("CGPU_TEST_B"));
  CHECK(setenv("A=", "", true) == -1 && errno_was(EINVAL));
  CHECK(unsetenv("") == -1 && errno_was(EINVAL));
  const char *path = getenv("PATH");
  CHECK(clearenv() == 0 && !getenv("CGPU_TEST_B") && setenv("PATH", path, true) == 0);
}

TEST(the_host_tells_of_its_clocks_and_its_process) {
  if (!test_has_one_thread(test))
    return;
  struct timeval before, after;
  time_t now = 0;
  CHECK(gettimeofday(&before, NULL) == 0 && usleep(2000) == 0 && sleep(0) == 0);
  CHECK(gettimeofday(&after, NULL) == 0 && time(&now) == now && labs(now - after.tv_sec) < 60);
  CHECK((after.tv_sec - before.tv_sec) * 1000000 + after.tv_usec - before.tv_usec >= 2000);
  struct timespec step = {0}, same = {0};
  CHECK(clock_getres(CLOCK_REALTIME, &step) == 0 && timespec_getres(&same, TIME_UTC) == TIME_UTC);
  CHECK(step.tv_nsec > 0 && step.tv_nsec == same.tv_nsec && timespec_getres(&same, 99) == 0);
  CHECK(clock_getres(12345, &step) == -1 && errno_was(EINVAL));

  struct tms used = {.tms_utime = -1};
  clock_t start = times(NULL);
  CHECK(sysconf(_SC_CLK_TCK) == 100 && usleep(30000) == 0 && times(&used) - start >= 2);
  CHECK(used.tms_utime >= 0 && used.tms_utime <= clock() / (CLOCKS_PER_SEC / 100) + 2);

  char command[32];
  snprintf(command, sizeof command, "test $PPID = %d", getpid());
  CHECK(system(command) == 0);
  CHECK(sysconf(_SC_PAGESIZE) % 4096 == 0 && sysconf(-1) == -1 && errno_was(EINVAL));
  uint64_t words[33] = {0};
  CHECK(getentropy(words, 256) == 0 && words[0] != words[31] && words[31] && !words[32]);
  CHECK(getentropy(words, 257) == -1 && errno_was(EIO));
}
