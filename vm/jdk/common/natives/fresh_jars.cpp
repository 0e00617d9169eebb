#include "vm/jdk/common/natives/fresh_jars.h"

#include <array>
#include <map>

#include "vm/jdk/common/patterns.h"
#include "vm/runtime/host.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

const MethodPattern opens_jar{"java/util/zip/ZipFile$Source", "get"};

constexpr const char* kFileAttributes = "sun/nio/fs/UnixFileAttributes";
const KnownField<int64_t> file_device{kFileAttributes, "st_dev"}, file_inode{kFileAttributes, "st_ino"};
const KnownField<int64_t> file_seconds{kFileAttributes, "st_mtime_sec"}, file_nanos{kFileAttributes, "st_mtime_nsec"};

const int64_t load_nanos = measured_epoch_nanos();

bool is_opening_jar() {
  constexpr int kMostCallsBetween = 8;
  CallStack call(current_thread->stack);
  for (int left = kMostCallsBetween; left > 0 && call != call.end(); --left, ++call) {
    if (opens_jar.matches(*(*call).method)) return true;
  }
  return false;
}

void number_if_fresh(Object* file) {
  const std::pair written{file->get(file_seconds), file->get(file_nanos)};
  if (written < std::pair{load_nanos / kNanosPerSecond, load_nanos % kNanosPerSecond} || !is_opening_jar()) return;
  static auto& numbers = *new std::map<std::array<int64_t, 4>, int64_t>;
  const std::array identity{file->get(file_device), file->get(file_inode), written.first, written.second};
  const int64_t number = numbers.try_emplace(identity, numbers.size()).first->second;
  for (const auto* field : {&file_device, &file_nanos}) file->set(*field, int64_t{0});
  for (const auto* field : {&file_inode, &file_seconds}) file->set(*field, number);
}

}  // namespace

Slot stat_file(const Slot* arguments) {
  const Handle attributes(arguments[1].as<Object*>());
  const Slot result = host::call_native_method(*frame_method(arguments), arguments);
  if (is_seeded()) number_if_fresh(attributes);
  return result;
}

}  // namespace peep::vm
