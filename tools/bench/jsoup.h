// jsoup, a real library with a JUnit 5 suite of its own. suites/jsoup.sh fetches it from Debian and builds it.
#pragma once

#include <string>

#include "tools/bench/bench.h"

namespace peep::tools::bench {

struct Jsoup {
  static constexpr unsigned kLimitSeconds = 900;

  explicit Jsoup(const Bench& bench)
      : class_path(
            succeeded(timed_run({bench.options.folder + "/suites/jsoup.sh", bench.jdk.home / "bin/javac", folder}, ".",
                                kLimitSeconds),
                      "jsoup.sh", "the shell")
                .out) {}

  // For `java`.
  Command suite() const {
    return {"-ea",
            "-cp",
            class_path,
            "org.junit.platform.console.ConsoleLauncher",
            "--scan-classpath",
            class_path.substr(0, class_path.find(':')),
            "--details=summary"};
  }

  // Debian has removed the files that two of the tests read, so every run exits 1.
  static TimedRun run_tests(const Vm& vm, const Command& arguments, const fs::path& in_folder) {
    TimedRun result = timed_run(vm.command + arguments, in_folder, kLimitSeconds);
    if (result.status != 1 || result.out.empty()) succeeded(result, "jsoup's suite", vm.name);
    return result;
  }

  const fs::path folder = cache_folder() / "jsoup";  // it has build.txt, which lists sources to compile
  const std::string class_path;
};

}  // namespace peep::tools::bench
