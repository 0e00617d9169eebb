#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace peep::stats {

// The values of Peep's own options. Each member is named after its option, which option_list.cpp describes. Empty text
// means that the option was not given.
struct PeepOptions {
  bool stats = false;
  std::string report;
  std::optional<uint64_t> seed;
  std::string schedule;
  bool races = false;
  std::vector<std::string> ignore_race;
  std::vector<std::string> profile;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::string trace_alloc;
  std::string perf_events;
  bool perf_phases = false;
  bool heap_stats = false;
  std::vector<std::string> why;
  std::string stream;
  int32_t interval = 1000;
  std::string log;
  std::vector<std::string> print_code;
  int32_t warm_up = 1000;
  std::optional<uint64_t> gc_stress;
  bool verify_heap = false;
  bool monitor = false;
  int32_t monitor_port = 0;  // 0 for a free one
  std::string debug;         // an address
  std::string explore;
  std::optional<uint64_t> suite;   // the socket of `peep test`
  bool announces_changes = false;  // of files, on that
  std::string failure;             // the fingerprint of what the test threw in its first run, for a debugger
  std::string source_file;         // the .java file that `peep run` compiled, for print_code
};

}  // namespace peep::stats
