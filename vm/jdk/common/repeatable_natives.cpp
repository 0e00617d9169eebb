#include "vm/jdk/common/repeatable_natives.h"

#include "vm/jdk/common/patterns.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

constexpr const char* kFileSystemCalls = "sun/nio/fs/UnixNativeDispatcher";

const ClassPattern repeatable_classes[] = {"java/lang/*",
                                           "java/io/File*",
                                           "java/io/ObjectStreamClass",
                                           "java/io/RandomAccessFile",
                                           "java/io/UnixFileSystem",
                                           "java/security/*",
                                           "java/util/TimeZone",
                                           "java/util/concurrent/*",
                                           "java/util/zip/*",
                                           "jdk/internal/jimage/*",
                                           "jdk/internal/loader/*",
                                           "jdk/internal/misc/*",
                                           "jdk/internal/perf/*",
                                           "jdk/internal/reflect/*",
                                           "jdk/internal/vm/*",
                                           "sun/instrument/*",
                                           "sun/nio/ch/FileChannelImpl",
                                           "sun/nio/ch/NativeThread",
                                           "*FileDispatcherImpl",
                                           kFileSystemCalls};

constexpr const char* kChannelCalls = "sun/nio/ch/IOUtil";
const MethodPattern repeatable_methods[] = {
    {"java/io/Console", "*tty*"}, {"java/net/Inet*", "init"}, {"java/net/InetAddress*", "isIPv*"},
    {"sun/nio/*", "init*"},       {kChannelCalls, "*Max"},    {kChannelCalls, "*fdVal"},
    {kChannelCalls, "fdLimit"}};

// Within those classes.
const MethodPattern unrepeatable_methods[] = {{"java/lang/ProcessImpl", "forkAndExec"},
                                              {"java/lang/ProcessHandleImpl*", "*"},
                                              {"java/lang/invoke/MethodHandle", "linkToNative"},
                                              {"jdk/internal/misc/Signal", "*"},
                                              {"jdk/internal/misc/Unsafe", "getLoadAverage0"},
                                              {"sun/nio/ch/NativeThread", "signal*"},
                                              {"sun/nio/ch/*", "*map0"},
                                              {"sun/nio/ch/*", "readv0"},
                                              {"sun/nio/ch/*", "transfer*"},
                                              {kFileSystemCalls, "*xattr*"},
                                              {kFileSystemCalls, "getgr*"},
                                              {kFileSystemCalls, "getpw*"},
                                              {kFileSystemCalls, "mknod0"}};

const MethodPattern process_lists{"java/lang/ProcessHandleImpl", "getProcessPids0"};

}  // namespace

bool lists_processes(const Method& method) { return process_lists.matches(method); }

bool is_repeatable_native(const Method& method) {
  return method.owner->loader->is_boot() && !matches_any(unrepeatable_methods, method) &&
         (matches_any(repeatable_classes, *method.owner) || matches_any(repeatable_methods, method));
}

}  // namespace peep::vm
