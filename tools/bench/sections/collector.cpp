// The collector's time, space and pauses.
#include <string>
#include <utility>
#include <vector>

#include "tools/bench/bench.h"

namespace peep::tools::bench {
namespace {

constexpr const char* kGcPrograms[] = {"TreeTable", "LruCache", "LargeArrays"};
constexpr const char* kGcHeap = "-Xmx128m";

void gc_time(const Bench& bench) {
  bench.require_chosen(std::ranges::count_if(kGcPrograms, [&](const char* name) { return bench.is_chosen(name); }));
  Vm serial = bench.hotspot({kGcHeap, "-XX:+UseSerialGC"});
  if (bench.peer_jdk.feature() >= 25) serial.command.emplace_back("-XX:+UseCompactObjectHeaders");
  for (const std::string name : kGcPrograms) {
    if (!bench.is_chosen(name)) continue;
    const std::vector<double> best = bench.race(bench.program("gc/" + name + ".java"), {bench.peep({kGcHeap}), serial});
    print(slowdown_row(name + ": GC time over Serial's", best[0], best[1], Target{Target::kAtMost, 1}));
  }
}

void smallest_heap(const Bench& bench) {
  // Fewer steps than usual, because a nearly full heap is collected very often.
  const Program program = bench.program("gc/TreeTable.java", {"100000"});
  const double live_kib = labelled_values(run(bench.peep({kGcHeap}), program).out, "live").front() / 1024;
  const auto heap_kib = [&](int percent) { return 64 * std::ceil(live_kib * percent / 100 / 64); };  // As -Xmx rounds.
  const auto fits = [&](int percent) {
    const TimedRun attempt =
        timed_run(bench.peep({fmt::format("-Xmx{:.0f}k", heap_kib(percent))}).command + program.arguments);
    if (attempt.status != 0 && attempt.err.find("java.lang.OutOfMemoryError") != std::string::npos) return false;
    succeeded(attempt, program.name, "Peep");
    return true;
  };
  int too_small = 100;
  int enough = 116;
  while (!fits(enough)) too_small = std::exchange(enough, 2 * enough - 100);
  while (enough - too_small > 2) {
    const int middle = (too_small + enough) / 2;
    (fits(middle) ? enough : too_small) = middle;
  }
  print({"TreeTable: smallest heap over live data", in_mib(heap_kib(enough) / 1024), in_mib(live_kib / 1024),
         heap_kib(enough) / live_kib, "x", Target{Target::kAtMost, 1.14}});
}

std::vector<Pause> pauses_of(const Bench& bench, const Program& program, const std::string& heap) {
  return parse_pauses(run(bench.peep({"--log", "gc", heap}), program).err);
}

double median_partial_pause(const Bench& bench, int old_mib) {
  const Program program = bench.program("gc/OldGeneration.java", {std::to_string(old_mib)});
  std::vector<double> millis;
  for (const Pause& pause : pauses_of(bench, program, fmt::format("-Xmx{}m", 4 * old_mib))) {
    // A full collection ends the building of the old generation.
    if (pause.is_full) {
      millis.clear();
    } else {
      millis.push_back(pause.millis);
    }
  }
  return median(millis);
}

void pauses(const Bench& bench) {
  double longest_partial = 0;
  double longest_full = 0;
  for (const std::string name : kGcPrograms) {
    for (const Pause& pause : pauses_of(bench, bench.program("gc/" + name + ".java"), kGcHeap)) {
      double& longest = pause.is_full ? longest_full : longest_partial;
      longest = std::max(longest, pause.millis);
    }
  }
  print({.name = "Longest partial pause", .measured = longest_partial, .unit = " ms"});
  print({.name = "Longest full pause", .measured = longest_full, .unit = " ms"});
  const double usual = median_partial_pause(bench, 32);
  const double tenfold = median_partial_pause(bench, 320);
  print(slowdown_row("Partial pause with 320 MiB old, over that with 32 MiB", tenfold, usual));
}

const Section kGcSection("gc", gc_time);
const Section kHeapSection("heap", smallest_heap);
const Section kPausesSection("pauses", pauses);

}  // namespace
}  // namespace peep::tools::bench
