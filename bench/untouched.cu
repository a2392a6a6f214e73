// The idioms of untouched.h in CUDA, one thread to an item.
#include "untouched.h"

#include "bench.h"

template <typename Idiom> __global__ void work(const Point *points, float *results) {
  results[thread_number()] = Idiom::compute(points, thread_number());
}

template <typename Idiom>
static void time_idiom(const Point *points, const DeviceArray<float> &results) {
  measure(case_of<Idiom>(), {(const void *)work<Idiom>,
                             [&] { MUST(cudaMemset(results.data, 0xff, ITEMS * sizeof(float))); },
                             [&] {
                               for (uint32_t count = 0; count < LAUNCHES; count++)
                                 launch(work<Idiom>, ITEMS, points, results.data);
                             },
                             [&] { return count_wrong<Idiom>(results.read(ITEMS)); }});
}

static void run_group() {
  const DeviceArray<Point> points(make_points());
  const DeviceArray<float> results(ITEMS);
  for_each_idiom([&](auto idiom) { time_idiom<decltype(idiom)>(points.data, results); });
}
