#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gc/options.h"
#include "stats/options/peep_options.h"

namespace peep::vm {

// An -ea or -da option. The pattern is a class name, a package followed by "...", or empty for all user classes.
struct AssertionRule {
  std::string pattern;
  bool enabled;
};

// -XX:MaxRAM and its percentages, which size the heap where -Xmx and -Xms do not.
struct RamFlags {
  uint64_t bytes = 0;  // 0 for the machine's or the container's
  double max_percent = 25;
  double min_percent = 50;     // in place of the former, where memory is small
  double initial_percent = 0;  // 0 for the collector's own choice
};

// An -agentlib, -agentpath or -javaagent option, or an agent that is attached later.
struct AgentOption {
  std::string library;  // a path, or a name without "lib" and ".so"
  bool is_path = false;
  std::optional<std::string> arguments{};
};

struct Options {
  std::string java_home;
  std::vector<std::string> arguments;                           // as RuntimeMXBean reports them
  std::vector<std::pair<std::string, std::string>> properties;  // the VM's own first; later ones win
  std::vector<std::string> boot_append;                         // jars and folders
  std::vector<AssertionRule> assertions;                        // in command line order
  std::vector<AgentOption> agents;
  std::optional<std::string> jdwp;     // the arguments of -agentlib:jdwp, for which Peep's own server stands in
  std::optional<bool> dynamic_agents;  // -XX:±EnableDynamicAgentLoading
  bool system_assertions = false;
  bool verify = true;
  bool verify_all = false;      // the JDK's classes too; wins over `verify`
  bool reduce_signals = false;  // -Xrs
  bool preview = false;         // --enable-preview
  bool finalization = true;
  bool explicit_gc = true;
  bool helpful_null_messages = true;
  bool exit_on_out_of_memory = false;
  int processor_count = 0;  // 0 for the default
  bool verbose_gc = false;
  bool verbose_class = false;
  size_t thread_stack_bytes = size_t{1} << 20;
  gc::HeapOptions heap{};
  RamFlags ram{};
  bool is_heap_cut_to_limit = false;  // a seeded run's default heap did not fit the process's limits
  bool container_support = true;      // whether the limits of control groups count
  bool dump_on_out_of_memory = false;
  std::string heap_dump_path;  // a file or a folder; empty for the default

  stats::PeepOptions peep{};  // -Xpeep:

  // The class or jar, and its arguments.
  std::string java_command() const;
};

// The path of a file in libjvm.so's own folder.
std::string file_beside_vm(const std::string& name);

// Those that the VM is running with.
Options& options();

}  // namespace peep::vm
