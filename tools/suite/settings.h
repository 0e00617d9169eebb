#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/launcher/java_command_line.h"
#include "tools/launcher/jdk.h"

namespace peep::tools::explore {
class FileView;
}

namespace peep::tools::suite {

// What decides the counts, besides the code. A baseline records it.
struct Conditions {
  std::string jdk{}, rules{};
  std::vector<std::string> only{}, skip{};  // sorted

  bool operator==(const Conditions&) const = default;
};

// How to run tests.
struct RunSettings {
  Jdk jdk;
  std::vector<JavaOption> java_options{};
  std::string class_path{};
  std::vector<std::string> selectors{}, excluded{}, shared{};  // see selection.h
  std::vector<std::string> only{}, skip{};
  bool races = false;
  std::string ignored_races{};
  explore::FileView* files = nullptr;  // to be told of what the tests change
  std::string debug_address{};         // with one, each fork waits for a debugger, and its output is not kept back
  std::string failure{};               // the fingerprint that it stops at
  uint64_t jobs = 1;
  double timeout_seconds = 300;
};

}  // namespace peep::tools::suite
