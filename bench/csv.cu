// Parses and formats rows of CSV, one thread to a row. The peer is the loops that people write by
// hand: they know the form of the fields, check nothing, and are exact for these values only.
#include "bench.h"

constexpr uint32_t ROWS = 1U << 22;

// A taxi ride. The fare has two decimals, and the position six.
struct Ride {
  int id, seconds;
  double fare, latitude, longitude;

  bool operator==(const Ride &other) const {
    return id == other.id && seconds == other.seconds && fare == other.fare &&
           latitude == other.latitude && longitude == other.longitude;
  }
};

struct Line {
  char text[64];
};

#ifdef BENCH_CUDA
static __device__ const double POWERS_OF_TEN[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};

static __device__ long long append_digits(long long value, const char *&text) {
  for (; *text >= '0' && *text <= '9'; text++)
    value = value * 10 + (*text - '0');
  return value;
}

static __device__ long read_whole(const char *&text) {
  const bool negative = *text == '-';
  text += negative;
  const long long value = append_digits(0, text);
  return negative ? -value : value;
}

static __device__ double read_real(const char *&text) {
  const bool negative = *text == '-';
  text += negative;
  long long digits = append_digits(0, text);
  const char *fraction = text += *text == '.';
  digits = append_digits(digits, text);
  const double value = (double)digits / POWERS_OF_TEN[text - fraction];
  return negative ? -value : value;
}

// With at least `least` digits, and then `after`.
static __device__ char *write_digits(char *text, uint32_t value, int least, char after) {
  int count = 1;
  for (uint32_t rest = value; rest >= 10; rest /= 10)
    count++;
  count = max(count, least);
  for (int index = count - 1; index >= 0; index--, value /= 10)
    text[index] = (char)('0' + value % 10);
  text[count] = after;
  return text + count + 1;
}

static __device__ char *write_whole(char *text, int value, char after) {
  if (value < 0)
    *text++ = '-';
  return write_digits(text, abs(value), 1, after);
}

static __device__ char *write_real(char *text, double value, int decimals, uint32_t scale,
                                   char after) {
  if (value < 0)
    *text++ = '-';
  const unsigned long long scaled = llrint(fabs(value) * scale);
  text = write_digits(text, (uint32_t)(scaled / scale), 1, '.');
  return write_digits(text, (uint32_t)(scaled % scale), decimals, after);
}

static __device__ void write_ride(Line &line, const Ride &ride) {
  char *text = write_whole(line.text, ride.id, ',');
  text = write_whole(text, ride.seconds, ',');
  text = write_real(text, ride.fare, 2, 100, ',');
  text = write_real(text, ride.latitude, 6, 1'000'000, ',');
  *write_real(text, ride.longitude, 6, 1'000'000, '\n') = '\0';
}
#else
static __device__ long read_whole(const char *&text) {
  char *end;
  const long value = strtol(text, &end, 10);
  text = end;
  return value;
}

static __device__ double read_real(const char *&text) {
  char *end;
  const double value = strtod(text, &end);
  text = end;
  return value;
}
#endif

#define RIDE_FORMAT "%d,%d,%.2f,%.6f,%.6f\n"

static __global__ void parse(const char *csv, const uint32_t *starts, Ride *rides) {
  const char *text = csv + starts[thread_number()];
  Ride ride;
  ride.id = (int)read_whole(text);
  ride.seconds = (int)read_whole(++text);
  ride.fare = read_real(++text);
  ride.latitude = read_real(++text);
  ride.longitude = read_real(++text);
  rides[thread_number()] = ride;
}

static __global__ void format(const Ride *rides, Line *lines) {
  const Ride ride = rides[thread_number()];
#ifdef BENCH_CUDA
  write_ride(lines[thread_number()], ride);
#else
  snprintf(lines[thread_number()].text, sizeof(Line), RIDE_FORMAT, ride.id, ride.seconds, ride.fare,
           ride.latitude, ride.longitude);
#endif
}

// The host's C library makes the text.
struct Table {
  std::vector<Ride> rides;
  std::vector<Line> lines = std::vector<Line>(ROWS);
  std::vector<char> csv;
  std::vector<uint32_t> starts;
};

static Table make_table() {
  Table table;
  uint32_t seed = 0;
  // Of any number of bits, so that the fields of neighbouring rows differ in length.
  auto within_bits = [&](uint32_t most) {
    const uint32_t bits = 1 + noise(seed++) % most;
    return (int)(noise(seed++) >> (32 - bits));
  };
  auto degrees = [&](int most) { return ((int)(noise(seed++) % (2 * most)) - most) / 1e6; };
  for (Line &line : table.lines) {
    const Ride ride = {within_bits(30), within_bits(14), within_bits(16) / 1e2, degrees(90'000'000),
                       degrees(180'000'000)};
    const int length = snprintf(line.text, sizeof line, RIDE_FORMAT, ride.id, ride.seconds,
                                ride.fare, ride.latitude, ride.longitude);
    table.rides.push_back(ride);
    table.starts.push_back((uint32_t)table.csv.size());
    table.csv.insert(table.csv.end(), line.text, line.text + length);
  }
  table.csv.push_back('\0');
  return table;
}

static void run_group() {
  const Case parsing = {"CSV", "parse rows", 1e-6 * ROWS, "million/s", {{"CUDA", 1}}};
  const Case formatting = {"CSV", "format rows", 1e-6 * ROWS, "million/s", {{"CUDA", 1}}};
  if (!is_wanted(parsing) && !is_wanted(formatting))
    return;
  const Table table = make_table();
  const DeviceArray<char> csv(table.csv);
  const DeviceArray<uint32_t> starts(table.starts);
  const DeviceArray<Ride> rides(table.rides), parsed(ROWS);
  const DeviceArray<Line> lines(ROWS);
  measure(parsing,
          {(const void *)parse, [&] { MUST(cudaMemset(parsed.data, 0x7f, ROWS * sizeof(Ride))); },
           [&] { launch(parse, ROWS, csv.data, starts.data, parsed.data); },
           [&] { return uint64_t{parsed.read(ROWS) != table.rides}; }});
  measure(formatting,
          {(const void *)format, [&] { MUST(cudaMemset(lines.data, 0, ROWS * sizeof(Line))); },
           [&] { launch(format, ROWS, rides.data, lines.data); },
           [&] {
             return uint64_t{
                 memcmp(lines.read(ROWS).data(), table.lines.data(), ROWS * sizeof(Line)) != 0};
           }});
}
