// The idioms of untouched.h in OpenMP. The host's clock times them, so a region's time includes
// that of starting it and waiting for it.
#include "untouched.h"

#include <chrono>

#include <omp.h>

// OpenMP tells neither the card's name nor a region's registers.
constexpr const char *CARD = "OpenMP device";

// The host is sometimes late to a region, so each counts as long as the median one.
template <typename Idiom> static double time_regions(const Point *points, float *results) {
  std::vector<std::chrono::duration<double>> times(LAUNCHES);
  for (auto &time : times) {
    const auto start = std::chrono::steady_clock::now();
#pragma omp target teams distribute parallel for
    for (uint32_t item = 0; item < ITEMS; item++)
      results[item] = Idiom::compute(points, item);
    time = std::chrono::steady_clock::now() - start;
  }
  std::sort(times.begin(), times.end());
  return times[LAUNCHES / 2].count() * LAUNCHES;
}

template <typename Idiom> static void time_idiom(const Point *points) {
  const Case measured = case_of<Idiom>();
  if (!is_wanted(measured))
    return;
  std::vector<float> on_host(ITEMS, -1);
  float *results = on_host.data();
  auto spoil = [results] {
#pragma omp target update to(results[ : ITEMS])
  };
  Timing timing = {};
#pragma omp target data map(from : results[ : ITEMS])
  timing = time_runs(spoil, [=] { return time_regions<Idiom>(points, results); });
  record(CARD, measured,
         {measured.work / timing.seconds, timing.spread, 0, count_wrong<Idiom>(on_host)});
}

static void run_group() {
  // Without a device, the runtime passes over the regions in silence.
  if (omp_get_num_devices() == 0) {
    fprintf(stderr, "OpenMP finds no device\n");
    exit(1);
  }
  const std::vector<Point> on_host = make_points();
  const Point *points = on_host.data();
#pragma omp target data map(to : points[ : ITEMS])
  for_each_idiom([=](auto idiom) { time_idiom<decltype(idiom)>(points); });
}
