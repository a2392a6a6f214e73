// A query over a web server's log, one thread to a line: split it into fields, compare two of them,
// and copy out the path of each line that matches. The peer is the same kernel with byte loops.
#include "bench.h"

constexpr uint32_t RECORDS = 3'000'000;
constexpr uint32_t PATH_SLOT = 128;
enum Field : uint8_t { TIME, CLIENT, METHOD, PATH, STATUS, AGENT };

#ifdef BENCH_CUDA
static __device__ const char *find(const char *bytes, char wanted, size_t count) {
  for (size_t index = 0; index < count; index++)
    if (bytes[index] == wanted)
      return bytes + index;
  return nullptr;
}

static __device__ bool same(const char *left, const char *right, size_t count) {
  for (size_t index = 0; index < count; index++)
    if (left[index] != right[index])
      return false;
  return true;
}
#else
static __device__ const char *find(const char *bytes, char wanted, size_t count) {
  return (const char *)memchr(bytes, wanted, count);
}

static __device__ bool same(const char *left, const char *right, size_t count) {
  return memcmp(left, right, count) == 0;
}
#endif

struct Text {
  const char *bytes;
  uint32_t length;
};

static __global__ void work(const char *log, const uint32_t *starts, Text folder, Text agent,
                            char *paths) {
  const uint32_t record = thread_number();
  if (record >= RECORDS)
    return;
  const char *field = log + starts[record];
  const char *end = log + starts[record + 1] - 1;
  Text path = {};
  bool matches = false;
  for (int number = 0; field <= end; number++) {
    const char *tab = find(field, '\t', end - field);
    const uint32_t length = (uint32_t)((tab ? tab : end) - field);
    if (number == PATH)
      path = {field, length};
    else if (number == AGENT)
      matches = length == agent.length && same(field, agent.bytes, length);
    field += length + 1;
  }
  if (matches && path.length >= folder.length && same(path.bytes, folder.bytes, folder.length))
    memcpy(paths + (size_t)record * PATH_SLOT, path.bytes, path.length);
}

static const char *const FOLDERS[] = {"/api/v2/catalog/items/", "/api/v2/catalog/offers/",
                                      "/static/images/"};
static const char *const AGENTS[] = {
    "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
    "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.3",
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/126.0.0.0 Safari/537.36",
    "curl/8.5.0"};

// The query asks for the first folder and the first agent.
struct Log {
  std::vector<char> text;
  std::vector<uint32_t> starts = {0};
  std::vector<char> matching_paths = std::vector<char>((size_t)RECORDS * PATH_SLOT);
};

static Log make_log() {
  Log log;
  uint32_t seed = 0;
  auto below = [&](size_t bound) { return noise(seed++) % bound; };
  for (uint32_t record = 0; record < RECORDS; record++) {
    const size_t folder = below(std::size(FOLDERS));
    const size_t agent = below(std::size(AGENTS));
    std::string path = FOLDERS[folder];
    for (size_t left = 4 + below(80); left > 0; left--)
      path += (char)('a' + below(26));
    if (folder == 0 && agent == 0)
      path.copy(&log.matching_paths[(size_t)record * PATH_SLOT], PATH_SLOT);

    std::string line = std::to_string(1'700'000'000 + record);
    line += "\tclient-" + std::to_string(below(1'000'000));
    line += below(4) == 0 ? "\tPOST\t" : "\tGET\t";
    line += path + "\t200\t" + AGENTS[agent] + "\n";
    log.text.insert(log.text.end(), line.begin(), line.end());
    log.starts.push_back((uint32_t)log.text.size());
  }
  return log;
}

static void run_group() {
  Case query = {"log query", "3 million lines", 0, "GB/s", {{"CUDA"}}};
  if (!is_wanted(query))
    return;
  Log log = make_log();
  query.work = 1e-9 * (double)log.text.size();
  size_t output_bytes = log.matching_paths.size();
  DeviceArray<char> text(log.text), paths(output_bytes);
  DeviceArray<uint32_t> starts(log.starts);
  uint32_t folder_length = strlen(FOLDERS[0]), agent_length = strlen(AGENTS[0]);
  DeviceArray<char> folder(std::vector<char>(FOLDERS[0], FOLDERS[0] + folder_length));
  DeviceArray<char> agent(std::vector<char>(AGENTS[0], AGENTS[0] + agent_length));
  measure(query, {(const void *)work, [&] { MUST(cudaMemset(paths.data, 0, output_bytes)); },
                  [&] {
                    launch(work, RECORDS, text.data, starts.data, Text{folder.data, folder_length},
                           Text{agent.data, agent_length}, paths.data);
                  },
                  [&] { return uint64_t{paths.read(output_bytes) != log.matching_paths}; }});
}
