#include "tools/bench/timed_run.h"

#include <fcntl.h>

#include <chrono>

#include "stats/plumbing/descriptor.h"
#include "tools/launcher/text_locale.h"
#include "tools/plumbing/files.h"
#include "tools/plumbing/run_process.h"

namespace peep::tools::bench {
namespace {

stats::Descriptor create_file(const std::filesystem::path& path) {
  stats::Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) stats::throw_errno("cannot create " + path.string());
  return file;
}

}  // namespace

TimedRun timed_run(const Command& command, const std::filesystem::path& folder, unsigned limit) {
  // Files, because reading pipes would compete with the program.
  const TemporaryFolder streams;
  const stats::Descriptor out = create_file(streams.path() / "out");
  const stats::Descriptor err = create_file(streams.path() / "err");
  const ChildOptions options{.environment = environment_for_hotspot({std::string("LC_ALL=") + kUtf8Locale}),
                             .folder = folder,
                             .output = out.get(),
                             .errors = err.get(),
                             .limit_seconds = limit,
                             .death_signal = SIGTERM};
  const auto start = std::chrono::steady_clock::now();
  const ChildEnding ending = ChildProcess(command, options).wait();
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  return {ending.shell_status(), read_file(streams.path() / "out"), read_file(streams.path() / "err"), elapsed.count(),
          static_cast<double>(ending.peak_resident_kib) / 1024};
}

}  // namespace peep::tools::bench
