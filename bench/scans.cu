// The string functions that search, compare and copy, beside their limits and LLVM libc's.
//
// A job's length counts its terminator. Its two strings agree up to their last letter, which is the
// only place where the first has the letter that is searched for, so every call reads all of it.
#include "layout.h"
#include "limit.h"

enum Function : uint8_t {
  STRLEN,
  STRNLEN,
  MEMCHR,
  STRCHR,
  STRRCHR,
  MEMCMP,
  STRCMP,
  STRNCMP,
  STRCPY
};

constexpr char WANTED = '|';

struct Buffers {
  char *first, *second;
  int *results;
};

template <Function function>
static __device__ int call(const char *first, char *second, size_t length, int wanted) {
  switch (function) {
  case STRLEN:
    return (int)strlen(first);
  case STRNLEN:
    return (int)strnlen(first, length);
  case MEMCHR:
    return (int)((const char *)memchr(first, wanted, length) - first);
  case STRCHR:
    return (int)(strchr(first, wanted) - first);
  case STRRCHR:
    return (int)(strrchr(first, wanted) - first);
  case MEMCMP:
    return memcmp(first, second, length);
  case STRCMP:
    return strcmp(first, second);
  case STRNCMP:
    return strncmp(first, second, length);
  case STRCPY:
    break;
  }
  return (int)(strcpy(second, first) - second);
}

template <Function function>
static __global__ void work(Layout layout, Buffers buffers, int wanted) {
  const uint32_t number = layout.own_job();
  if (number >= layout.jobs)
    return;
  const Job job = layout.job(number);
  buffers.results[number] =
      call<function>(buffers.first + job.first, buffers.second + job.second, job.length, wanted);
}

// The sign of the comparison of a job's two strings.
static __device__ int order_of(uint32_t number) {
  return (int)(number % 3) - 1;
}

// The byte at `place` of a buffer in which the job's string begins at `start`.
static __device__ char byte_at(uint32_t place, Job job, uint32_t start, int last_letter) {
  const uint32_t index = place - start;
  if (index >= job.length)
    return (char)noise(~place);
  if (index + 2 >= job.length)
    return (char)(index + 2 == job.length ? last_letter : 0);
  return (char)(' ' + noise(job.first + index) % (WANTED - ' '));
}

static __global__ void prepare(Function function, Layout layout, Buffers buffers) {
  const uint32_t place = thread_number();
  if (place >= layout.bytes())
    return;
  const uint32_t number = place / layout.slot;
  const Job job = layout.job(number);
  buffers.first[place] = byte_at(place, job, job.first, WANTED);
  buffers.second[place] = function == STRCPY
                              ? (char)noise(~place)
                              : byte_at(place, job, job.second, WANTED - order_of(number));
  if (place < layout.jobs)
    buffers.results[place] = order_of(place) < 0 ? INT32_MAX : INT32_MIN;
}

static __global__ void check(Function function, Layout layout, Buffers buffers) {
  const uint32_t place = thread_number();
  if (function == STRCPY && place < layout.bytes()) {
    const Job job = layout.job(place / layout.slot);
    expect(buffers.second[place] == byte_at(place, job, job.second, WANTED));
  }
  if (place >= layout.jobs)
    return;
  const int result = buffers.results[place];
  const int length = (int)layout.job(place).length;
  if (function <= STRNLEN)
    expect(result == length - 1);
  else if (function <= STRRCHR)
    expect(result == length - 2);
  else if (function <= STRNCMP)
    expect((result > 0) - (result < 0) == order_of(place));
  else
    expect(result == 0);
}

template <Function function> static void compare(const char *name, Buffers buffers) {
  constexpr bool compares = function >= MEMCMP && function <= STRNCMP;
  auto compare_shape = [=](const Shape &shape, double share, double ratio) {
    const Layout layout = shape.layout;
    const Limit limit =
        function == STRCPY ? copy_limit()
                           : read_limit(layout, buffers.first, compares ? buffers.second : nullptr);
    measure_beside(limit, share,
                   {name, shape.name, layout.gigabytes(), "GB/s", {{"LLVM libc", ratio}}},
                   {(const void *)work<function>,
                    [=] { launch(prepare, layout.bytes(), function, layout, buffers); },
                    [=] { launch(work<function>, layout.threads(), layout, buffers, WANTED); },
                    [=] {
                      const uint32_t threads = function == STRCPY ? layout.bytes() : layout.jobs;
                      launch(check, threads, function, layout, buffers);
                      return take_failed_expectations();
                    }});
  };
  compare_shape(misaligned(40), 0, compares ? 1 : 0);
  for (const Shape &shape : {packed(256), packed(4096), misaligned(256), misaligned(4096)})
    compare_shape(shape, function < STRRCHR ? 0.75 : function == STRRCHR ? 0 : 0.65, 5);
  for (const Shape &shape : shapes_that_cannot_gain())
    compare_shape(shape, 0, function == STRCPY && shape.layout.slot == 2 ? 1 : NOT_SLOWER);
}

static void run_group() {
  const DeviceArray<char> first(BUFFER_BYTES), second(BUFFER_BYTES);
  const DeviceArray<int> results(MOST_THREADS);
  const Buffers buffers = {first.data, second.data, results.data};
  compare<STRLEN>("strlen", buffers);
  compare<STRNLEN>("strnlen", buffers);
  compare<MEMCHR>("memchr", buffers);
  compare<STRCHR>("strchr", buffers);
  compare<STRRCHR>("strrchr", buffers);
  compare<MEMCMP>("memcmp", buffers);
  compare<STRCMP>("strcmp", buffers);
  compare<STRNCMP>("strncmp", buffers);
  compare<STRCPY>("strcpy", buffers);
}
