#pragma once

#include "tests/support/sandbox.h"
#include "tools/plumbing/run_process.h"

namespace peep::tools {

// A copy of the programs beside an empty libjvm.so, and JDKs whose `java` is a script: the commands with no VM.
class Installation {
 protected:
  struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
  };

  Installation() {
    folder_.write("lib/peep/libjvm.so", "");
    for (const char* jar : {PEEP_API_JAR, PEEP_SOURCE_JAR}) std::filesystem::copy(jar, folder_ / "lib/peep");
    std::filesystem::copy(PEEP_BIN_DIR, folder_ / "bin");
  }

  std::string make_jdk(const std::string& version, const std::string& java_script) const {
    folder_.write(version + "/release", "IMPLEMENTOR=\"Test\"\nJAVA_VERSION=\"" + version + "\"\n");
    folder_.write_script(version + "/bin/java", java_script);
    return folder_ / version;
  }

  Outcome call(const std::string& program, Command arguments) const {
    arguments.insert(arguments.begin(), folder_ / ("bin/" + program));
    ProcessResult result;
    const std::string err = testing::capture_stderr([&] { result = run_process(arguments); });
    return {result.status, result.output, err};
  }

  testing::TempFolder folder_;
  testing::ScopedVariable cache_{"XDG_CACHE_HOME", folder_ / "cache"};
  testing::ScopedVariable peep_dir_{"PEEP_DIR", folder_ / "peep"};
};

}  // namespace peep::tools
