// How well the lifetimes profile foretells what HotSpot's JIT allocates.
#include <map>
#include <sstream>

#include "tools/bench/bench.h"
#include "tools/reports/view.h"

namespace peep::tools::bench {
namespace {

constexpr int kCallsToCompile = 500'000, kCallsToCount = 5000;

// For a call.
struct BlockBytes {
  double all = 0, escaping = 0, foretold = 0, hotspot = 0;
};
using Blocks = std::map<std::string, BlockBytes>;

Blocks allocated_by_jit(const Bench& bench, const std::string& set) {
  // The first flag makes the warm-up wait for the compiler, and the second gives objects Peep's sizes.
  const Vm hotspot{"HotSpot", {find_or_install_jdk25().java(), "-Xbatch", "-XX:+UseCompactObjectHeaders"}};
  std::istringstream lines(
      run(hotspot, bench.program("questions/EscapeBlocks.java", {std::to_string(kCallsToCompile), set})).out);
  Blocks blocks;
  for (std::string name; lines >> name;) lines >> blocks[name].hotspot;
  return blocks;
}

void add_peeps_counts(const Bench& bench, const std::string& set, Blocks& blocks) {
  const TemporaryFolder scratch;
  const std::string path = scratch.path() / "report.json";
  const Vm peep{"Peep",
                {program_folder() / "peep", "run", "--jdk", find_or_install_jdk25().home, "--profile", "lifetimes",
                 "--report", path}};
  run(peep, bench.program("questions/EscapeBlocks.java", {std::to_string(kCallsToCount), set}));
  const reports::Report report = reports::read_report(path);
  for (const reports::Row& row : report.profiles[reports::kLifetimes].value().rows) {
    const auto per_call = [&](std::string_view name) {
      const auto* measure = std::ranges::find(reports::kLifetimeMeasures, name, &reports::Measure::name);
      return static_cast<double>(row.amounts[measure - reports::kLifetimeMeasures]) / (2 * kCallsToCount);
    };
    for (int stack = row.linkage ? reports::kNone : row.stack; stack != reports::kNone;
         stack = report.stacks[stack].parent) {
      const auto block = blocks.find(report.methods[report.stacks[stack].method].name);
      if (block == blocks.end()) continue;
      block->second.all += per_call("bytes");
      block->second.escaping += per_call("bytes") - per_call("local_bytes");
      block->second.foretold += per_call("jit_bytes");
    }
  }
}

void print_agreement(const Blocks& blocks, const char* name, double BlockBytes::*estimate) {
  double error = 0, all = 0;
  int exact = 0;
  for (const auto& [block, bytes] : blocks) {
    const double difference = std::abs(bytes.*estimate - bytes.hotspot);
    error += difference;
    all += bytes.all;
    exact += difference < 1 ? 1 : 0;
  }
  print({fmt::format("**{}: right for {} of {} blocks; wrong bytes, of all**", name, exact, blocks.size()), "", "",
         100 * error / all, "%"});
}

void compare_set(const Bench& bench, const std::string& set) {
  Blocks blocks = allocated_by_jit(bench, set);
  add_peeps_counts(bench, set, blocks);
  for (const auto& [name, bytes] : blocks) {
    print({fmt::format("{}: `jit_bytes`, of {:.0f} B with {:.0f} B escaping", name, bytes.all, bytes.escaping),
           fmt::format("{:.0f} B", bytes.foretold), fmt::format("{:.0f} B", bytes.hotspot),
           std::round(bytes.foretold - bytes.hotspot), " B"});
  }
  print_agreement(blocks, "All bytes", &BlockBytes::all);
  print_agreement(blocks, "Bytes that escape their call", &BlockBytes::escaping);
  print_agreement(blocks, "`jit_bytes`", &BlockBytes::foretold);
}

void compare_escapes(const Bench& bench) {
  for (const char* set : {"first", "second"}) compare_set(bench, set);
}

const Section kEscapesSection("escapes", compare_escapes);

}  // namespace
}  // namespace peep::tools::bench
