// What the sections share: the VMs, the programs and the table.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "tools/bench/reference_jdk.h"
#include "tools/bench/results.h"
#include "tools/bench/timed_run.h"
#include "tools/launcher/source_compiler.h"
#include "tools/plumbing/files.h"
#include "tools/plumbing/locations.h"

namespace peep::tools::bench {

namespace fs = std::filesystem;

struct Options {
  std::vector<std::string> sections;
  std::string only;
  std::string jdk;  // The value of --jdk.
  std::string folder = "programs/bench";
  int rounds = 3;
  int soak_seconds = 600;
};

struct NothingChosen : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Vm {
  std::string name;
  Command command;
};

struct Program {
  std::string name;
  Command arguments;  // For `java`.
};

inline void print(const std::string& text) { stats::print_output(text); }

inline void print(const Row& row) { print(table_row(row)); }

inline std::string in_millis(double millis) { return fmt::format("{:.{}f} ms", millis, millis < 10 ? 2 : 0); }
inline std::string in_mib(double mib) { return fmt::format("{:.1f} MiB", mib); }

inline Row speedup_row(const std::string& name, double peep, double peer, std::optional<Target> target = {}) {
  return {name, in_millis(peep), in_millis(peer), peer / peep, "x", target};
}

inline Row slowdown_row(const std::string& name, double peep, double peer, std::optional<Target> target = {}) {
  return {name, in_millis(peep), in_millis(peer), peep / peer, "x", target};
}

inline TimedRun succeeded(TimedRun run, const std::string& program, const std::string& vm) {
  if (run.status == 0) return run;
  const std::string cause = run.status == 128 + SIGALRM ? "it timed out" : fmt::format("exit status {}", run.status);
  throw std::runtime_error(fmt::format("{} failed on {}: {}\n{}", program, vm, cause, run.err));
}

inline TimedRun run(const Vm& vm, const Program& program, unsigned limit = kLimitSeconds) {
  return succeeded(timed_run(vm.command + program.arguments, ".", limit), program.name, vm.name);
}

class Bench {
 public:
  explicit Bench(Options chosen) : options(std::move(chosen)) {}

  Command peep_command(const std::string& name) const { return {program_folder() / "peep", name, "--jdk", jdk.home}; }
  Vm peep(const Command& flags = {}) const { return {"Peep", peep_command("run") + flags}; }
  Vm hotspot(const Command& flags = {}) const { return {"HotSpot", Command{peer_jdk.java()} + flags}; }
  // HotSpot on the class library that Peep runs on.
  Vm own_java() const { return {fmt::format("java {}", jdk.feature()), {jdk.java()}}; }

  // `source` is relative to the programs' folder.
  Program program(const fs::path& source, const Command& arguments = {}) const {
    const CompiledSource compiled = compiler.compile(options.folder / source);
    return {compiled.main_class, Command{"-cp", compiled.classes, compiled.main_class} + arguments};
  }

  bool is_chosen(const std::string& name) const { return strcasestr(name.c_str(), options.only.c_str()) != nullptr; }

  void require_chosen(size_t count) const {
    if (count == 0) throw NothingChosen("no benchmark of this section matches '" + options.only + "'");
  }

  // The chosen entries of a subfolder that have this extension, in order.
  std::vector<fs::path> list(const fs::path& subfolder, const std::string& extension) const {
    std::vector<fs::path> entries;
    for (const fs::path& entry : fs::directory_iterator(options.folder / subfolder)) {
      if (entry.extension() == extension && is_chosen(entry.stem())) entries.push_back(fs::absolute(entry));
    }
    require_chosen(entries.size());
    std::sort(entries.begin(), entries.end());
    return entries;
  }

  // Each VM's best time in milliseconds, as the program reports it. Throws if their checksums differ.
  std::vector<double> race(const Program& program, const std::vector<Vm>& vms) const {
    std::vector<double> best(vms.size(), INFINITY);
    std::string checksum;
    // The VMs take turns, so that a change in the machine's load falls on all.
    for (int round = 0; round < options.rounds; ++round) {
      for (size_t i = 0; i < vms.size(); ++i) {
        const Measurement measurement = parse_measurement(run(vms[i], program).out);
        if (checksum.empty()) checksum = measurement.checksum;
        if (measurement.checksum != checksum) {
          throw std::runtime_error(fmt::format("{} has checksum {} on {} and {} on {}", program.name, checksum,
                                               vms.front().name, measurement.checksum, vms[i].name));
        }
        best[i] = std::min(best[i], static_cast<double>(measurement.nanos) / 1e6);
      }
    }
    return best;
  }

  const Options options;
  const Jdk jdk = find_jdk(options.jdk);
  const Jdk peer_jdk = options.jdk.empty() ? find_or_install_jdk25() : jdk;
  const SourceCompiler compiler{jdk, api_jar(), cache_folder() / "classes"};
};

// Define one at namespace scope for each section.
struct Section {
  Section(const char* name, void (*measure)(const Bench&), bool is_default = true)
      : name(name), measure(measure), is_default(is_default) {
    all().push_back(*this);
  }

  static std::vector<Section>& all() {
    static std::vector<Section> sections;
    return sections;
  }

  const char* name;
  void (*measure)(const Bench&);
  bool is_default;
};

// Prints the rows, then their geometric mean.
inline void print_with_mean(const std::string& name, const std::vector<Row>& rows, std::optional<Target> target = {}) {
  std::vector<double> ratios;
  for (const Row& row : rows) {
    print(row);
    ratios.push_back(row.measured);
  }
  print({.name = fmt::format("**{}, geometric mean of {}**", name, rows.size()),
         .measured = geometric_mean(ratios),
         .target = target});
}

}  // namespace peep::tools::bench
