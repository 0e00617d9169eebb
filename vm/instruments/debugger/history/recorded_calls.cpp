#include "vm/instruments/debugger/history/recorded_calls.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

#include "vm/host/io/hooks.h"
#include "vm/host/io/imports.h"
#include "vm/instruments/debugger/history/own_files.h"
#include "vm/instruments/debugger/history/recording.h"
#include "vm/instruments/debugger/history/replica.h"
#include "vm/runtime/threads/time_slice.h"

namespace peep::vm::debugger {
namespace {

// All of these take integers and pointers alone, so one type serves for them all.
using Words = std::array<long, 6>;
using AnyFunction = long (*)(long, long, long, long, long, long);

struct SystemCall {
  // What it gives besides its result.
  enum class Gives : uint8_t { nothing, structure, counted_bytes, text, folder_entry, control };
  enum class Does : uint8_t { no_change, change, open, close, read, write, seek, control };

  const char* name;
  Gives gives = Gives::nothing;
  uint8_t argument = 0;  // where it gives that; or for an `open`, its flags
  uint16_t bytes = 0;
  Does does = Does::no_change;
  AnyFunction real = nullptr;  // unless it is libc's or a hook of that name
};
using Gives = SystemCall::Gives;
using Does = SystemCall::Does;

template <class Structure>
constexpr SystemCall filling(const char* name, uint8_t argument, AnyFunction real = nullptr) {
  return {name, Gives::structure, argument, sizeof(Structure), Does::no_change, real};
}
constexpr SystemCall changing(const char* name) { return {.name = name, .does = Does::change}; }
constexpr SystemCall opening(const char* name, uint8_t flags) {
  return {.name = name, .argument = flags, .does = Does::open};
}

// A JDK that was built for an older libc imports these, which dlsym no longer finds.
template <class File, int (*kStat)(File, struct stat64*)>
long versioned_stat(long /*version*/, long file, long status, long /*unused*/, long /*unused*/, long /*unused*/) {
  return kStat(File(file), reinterpret_cast<struct stat64*>(status));
}

// clang-format off
constexpr SystemCall kSystemCalls[] = {
    opening("open", 1), opening("open64", 1), opening("__open_2", 1), opening("openat64", 2),
    {.name = "close", .does = Does::close}, {"dup"}, {"dup2"}, {"isatty"},
    {.name = "fcntl", .does = Does::control}, {.name = "fcntl64", .does = Does::control},
    {"ioctl", Gives::control, 2}, filling<int[2]>("socketpair", 3),

    {"read", Gives::counted_bytes, 1, 0, Does::read}, {"pread64", Gives::counted_bytes, 1},
    {.name = "lseek64", .does = Does::seek}, {.name = "write", .does = Does::write},
    {.name = "writev", .does = Does::write}, changing("pwrite64"), changing("ftruncate64"), {"fsync"}, {"fdatasync"},

    filling<struct stat64>("stat64", 1), filling<struct stat64>("lstat64", 1), filling<struct stat64>("fstat64", 1),
    filling<struct stat64>("fstatat64", 2), filling<struct statx>("statx", 4),
    filling<struct stat64>("__xstat64", 2, versioned_stat<const char*, stat64>),
    filling<struct stat64>("__lxstat64", 2, versioned_stat<const char*, lstat64>),
    filling<struct stat64>("__fxstat64", 2, versioned_stat<int, fstat64>),
    filling<struct statvfs64>("statvfs64", 1), filling<struct statvfs64>("fstatvfs64", 1),
    {"access"}, {"pathconf"}, {"readlink", Gives::counted_bytes, 1},
    {"realpath", Gives::text, 1}, {"__realpath_chk", Gives::text, 1}, {"getcwd", Gives::text, 0},

    {"opendir"}, {"fdopendir"}, {"closedir"}, {"readdir", Gives::folder_entry}, {"readdir64", Gives::folder_entry},

    changing("mkdir"), changing("rmdir"), changing("remove"), changing("unlink"), changing("unlinkat"),
    changing("rename"), changing("renameat"), changing("link"), changing("symlink"),
    changing("chmod"), changing("fchmod"), changing("fchmodat"), changing("chown"), changing("fchown"),
    changing("lchown"), changing("utimes"), changing("lutimes"), changing("futimes"), changing("futimesat"),
    changing("futimens"), changing("utimensat")};
// clang-format on
constexpr size_t kCallCount = std::size(kSystemCalls);

std::array<AnyFunction, kCallCount> real_functions;

struct Outcome {
  long result;
  uint32_t bytes;  // that follow
  uint16_t error, call;
};

std::span<std::byte> output_of(const SystemCall& call, const Words& words, long result) {
  auto* start = reinterpret_cast<std::byte*>(words[call.argument]);
  const bool has_succeeded = static_cast<int>(result) == 0;
  switch (call.gives) {
    case Gives::structure:
      return {start, has_succeeded ? call.bytes : 0U};
    case Gives::counted_bytes:
      return {start, static_cast<size_t>(std::max(result, 0L))};
    case Gives::text:
      return {start, result != 0 ? std::strlen(reinterpret_cast<char*>(start)) + 1 : 0};
    case Gives::folder_entry:
      return {reinterpret_cast<std::byte*>(result), result != 0 ? reinterpret_cast<dirent64*>(result)->d_reclen : 0U};
    case Gives::control:
      return {start, !has_succeeded ? 0 : (words[1] == FIONREAD ? sizeof(int) : _IOC_SIZE(words[1]))};
    default:
      return {};
  }
}

struct Opened {
  Opened(const SystemCall& call, const Words& words)
      : folder(call.argument == 2 ? static_cast<int>(words[0]) : AT_FDCWD),
        path(reinterpret_cast<const char*>(words[call.argument - 1])),
        exists(fstatat(folder, path, &status, 0) == 0) {}

  int folder;
  const char* path;
  struct stat status {};
  bool exists;
};

// An evaluation may read it. The number must be taken in any case, or the VM's own files could get it.
void take_number(const Opened& file, int number) {
  vacate_descriptor(number);
  int opened = file.exists && is_harmless_to_read(file.status) ? openat(file.folder, file.path, O_RDONLY) : -1;
  if (opened < 0) opened = open("/dev/null", O_RDWR);
  if (opened == number) return;
  dup2(opened, number);
  close(opened);
}

// A replay keeps its descriptors as the run had them.
void follow_descriptors(const SystemCall& call, const Words& words, long result) {
  const auto descriptor = static_cast<int>(words[0]);
  if (call.does == Does::open && static_cast<int>(result) >= 0) take_number({call, words}, static_cast<int>(result));
  if (call.does == Does::close) close(descriptor);
  if (call.does == Does::seek && result >= 0) lseek(descriptor, result, SEEK_SET);
  if ((call.does == Does::read || call.does == Does::write) && result > 0) lseek(descriptor, result, SEEK_CUR);
}

// What a scratch copy prints leads nowhere.
bool would_show_outside(const SystemCall& call, const Words& words) {
  if (call.does == Does::write) return static_cast<int>(words[0]) > STDERR_FILENO;
  if (call.does == Does::control)
    return static_cast<int>(words[1]) == F_SETLK || static_cast<int>(words[1]) == F_SETLKW;
  if (call.does != Does::open) return call.does == Does::change;
  const Opened file(call, words);
  return (words[call.argument] & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY ||
         (file.exists && !is_harmless_to_read(file.status) && !S_ISDIR(file.status.st_mode));
}

long replay_call(size_t index, const Words& words) {
  const SystemCall& call = kSystemCalls[index];
  Outcome outcome = recall<Outcome>(call_journal);
  if (outcome.call != index) go_astray();
  alignas(dirent64) static std::array<std::byte, 2 * sizeof(dirent64)> folder_entry;
  std::byte* output =
      call.gives == Gives::folder_entry ? folder_entry.data() : reinterpret_cast<std::byte*>(words[call.argument]);
  if (!call_journal.read({output, outcome.bytes})) go_astray();
  const bool returns_output = call.gives == Gives::text || call.gives == Gives::folder_entry;
  if (returns_output && outcome.result != 0) outcome.result = reinterpret_cast<long>(output);
  follow_descriptors(call, words, outcome.result);
  errno = outcome.error;
  return outcome.result;
}

long make_call(size_t index, const Words& words) {
  const SystemCall& call = kSystemCalls[index];
  if (mode == Mode::replaying) return replay_call(index, words);
  if (mode == Mode::scratch && would_show_outside(call, words)) {
    errno = EROFS;
    return -1;
  }
  const uint64_t slice = slices_begun();
  const long result = std::apply(real_functions[index], words);
  const int error = errno;
  // A copy that was made meanwhile is in the middle of the real call.
  if (slices_begun() != slice) pass_barrier(kWait);
  if (mode == Mode::recording) {
    const std::span<std::byte> output = output_of(call, words, result);
    record(call_journal, Outcome{result, uint32_t(output.size()), uint16_t(error), uint16_t(index)});
    call_journal.write(output);
  }
  errno = error;
  return result;
}

template <size_t kIndex>
long recorded_call(long first, long second, long third, long fourth, long fifth, long sixth) {
  return make_call(kIndex, {first, second, third, fourth, fifth, sixth});
}

void* find_recorded_function(void* library, const char* name);

template <size_t... kIndex>
std::vector<Replacement> make_replacements(std::index_sequence<kIndex...> /*unused*/) {
  std::vector<Replacement> replacements{{kSystemCalls[kIndex].name, recorded_call<kIndex>}...};
  for (size_t index = 0; index < kCallCount; ++index) {
    const SystemCall& call = kSystemCalls[index];
    void* hook = jdk_hook_for(call.name);
    real_functions[index] =
        call.real != nullptr ? call.real
                             : reinterpret_cast<AnyFunction>(hook != nullptr ? hook : dlsym(RTLD_DEFAULT, call.name));
  }
  replacements.emplace_back("dlsym", find_recorded_function);
  return replacements;
}

const std::vector<Replacement>& recording_hooks() {
  static const auto& hooks = *new auto(make_replacements(std::make_index_sequence<kCallCount>()));
  return hooks;
}

// The JDK looks the newer functions up by name.
void* find_recorded_function(void* library, const char* name) {
  void* found = dlsym(library, name);
  const auto hook = std::ranges::find(recording_hooks(), name, &Replacement::symbol);
  return found != nullptr && hook != recording_hooks().end() ? hook->function : found;
}

}  // namespace

void record_calls() {
  jdk_library_hooked.listen([](const link_map& library) { replace_imports(library, recording_hooks()); });
}

}  // namespace peep::vm::debugger
