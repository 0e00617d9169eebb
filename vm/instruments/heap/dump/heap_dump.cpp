#include "vm/instruments/heap/dump/heap_dump.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <optional>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "stats/plumbing/text.h"
#include "vm/instruments/heap/dump/hprof.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/process/spare_descriptors.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

const RequestKind kDumpRequest("dump", [](const stats::Request& request, std::string& reply) {
  const std::string& path = request.words.back();
  if (request.words.size() != 2 || !path.starts_with('/') || path.find('\0') != std::string::npos) {
    throw std::runtime_error("expected: dump ABSOLUTE_PATH");
  }
  DumpFile file(path);
  const DumpTotals totals = write_hprof(file, nullptr);
  file.finish();
  if (request.as_json) {
    return reply_with_object(reply, [&](stats::JsonWriter& json) {
      json.members({{"file", path},
                    {"bytes", file.size()},
                    {"objects", totals.objects},
                    {"shortened_arrays", totals.shortened_arrays}});
    });
  }
  reply =
      fmt::format("Wrote {} objects to {} ({} bytes)", totals.objects, stats::escape_for_terminal(path), file.size());
  if (totals.shortened_arrays != 0) reply += fmt::format("; arrays cut at 4 GiB: {}", totals.shortened_arrays);
  reply += '\n';
});

std::string out_of_memory_dump_path() {
  std::string path = options().heap_dump_path;
  if (!path.empty()) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return path;
    if (!path.ends_with('/')) path += '/';
  }
  return fmt::format("{}java_pid{}.hprof", path, getpid());
}

void announce(const std::string& line) { stats::write_all(STDOUT_FILENO, stats::escape_for_terminal(line) + "\n"); }

}  // namespace

std::string dump_heading(const std::string& path) { return fmt::format("Dumping heap to {} ...", path); }

DumpOutcome dump_heap_to(const std::string& path, const Actor* out_of_memory) {
  const int64_t start = measured_nanos();
  std::optional<DumpFile> file;
  std::string reason;
  try {
    const BorrowedReserve reserve;
    write_hprof(file.emplace(path), out_of_memory);
    file->finish();
    const int64_t millis = (measured_nanos() - start) / kNanosPerMilli;
    return {
        fmt::format("Heap dump file created [{} bytes in {}.{:03} secs]", file->size(), millis / 1000, millis % 1000),
        {}};
  } catch (const std::system_error& error) {
    reason = error.code().message();
  } catch (const std::exception& error) {
    reason = error.what();
  }
  return {file ? "Dump file is incomplete: " + reason : fmt::format("Unable to create {}: {}", path, reason), reason};
}

void dump_heap_on_out_of_memory(std::string_view message) {
  static bool has_dumped = false;
  // The program can change the option.
  if (!options().dump_on_out_of_memory || std::exchange(has_dumped, true)) return;
  const FreedDescriptors descriptors;
  const std::string path = out_of_memory_dump_path();
  announce(fmt::format("{}: {}", errors::kOutOfMemory.text(), message));
  announce(dump_heading(path));
  announce(dump_heap_to(path, &current_actor()).verdict);
}

void dump_heap_for_program(const std::string& path, std::optional<std::string>& problem) {
  const FreedDescriptors descriptors;
  problem = dump_heap_to(path).problem;
}

}  // namespace peep::vm
