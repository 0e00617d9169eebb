#pragma once

#include <sstream>
#include <string>

#include "tools/bench/bench.h"

namespace peep::tools::bench {

// Both begin with -cp, a class path and a class. The outer program gets the other's class as its first argument.
inline Command through(const Program& outer, const Command& arguments) {
  return Command{"-cp", outer.arguments[1] + ":" + arguments[1], outer.name} +
         Command(arguments.begin() + 2, arguments.end());
}

// A folder with `args` (java's arguments, one a line), its inputs, and at most one source file.
class Workload {
 public:
  Workload(const Bench& bench, fs::path folder) : folder_(std::move(folder)) {
    std::istringstream lines(read_file(folder_ / "args"));
    for (std::string line; std::getline(lines, line);) arguments_.push_back(line);
    if (arguments_.size() < 3 || arguments_[0] != "-cp") {
      throw std::runtime_error((folder_ / "args").string() + " must start with -cp, a class path and a class");
    }
    std::string& class_path = arguments_[1];
    const std::string placeholder = "{classes}";
    for (const fs::path& file : fs::directory_iterator(folder_)) {
      if (file.extension() != ".java" || !class_path.starts_with(placeholder)) continue;
      const std::string other_entries = class_path == placeholder ? "" : class_path.substr(placeholder.size() + 1);
      class_path.replace(0, placeholder.size(), bench.compiler.compile(file, other_entries).classes);
    }
  }

  std::string name() const { return folder_.filename(); }

  void run_through(const Program& outer) { arguments_ = through(outer, arguments_); }

  TimedRun run_on(const Vm& vm) const {
    const TemporaryFolder scratch;
    Command command = vm.command + arguments_;
    std::replace(command.begin(), command.end(), std::string("{tmp}"), scratch.path().string());
    return timed_run(command, folder_);
  }

 private:
  fs::path folder_;
  Command arguments_;
};

}  // namespace peep::tools::bench
