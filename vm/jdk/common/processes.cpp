#include "vm/jdk/common/processes.h"

#include <unistd.h>

#include <algorithm>
#include <vector>

#include "vm/host/io/holding.h"
#include "vm/jdk/common/patterns.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/host.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {
namespace {

constexpr std::string_view kAttachingPrograms[] = {"java", "jcmd", "jinfo", "jmap", "jstack"};

const MethodPattern finds_attach_target{"sun/tools/attach/VirtualMachineImpl", "getNamespacePid"};

constexpr std::string_view kProcessHandle = "java/lang/ProcessHandleImpl";
const KnownClass process_handle_class{kProcessHandle};
const KnownStatic<Object*> own_process_handle{kProcessHandle, "current"};
const KnownField<int64_t> handle_pid{kProcessHandle, "pid"}, handle_start_time{kProcessHandle, "startTime"};
constexpr int64_t kAnyStartTime = 0;

// Each word in the block ends with a zero.
void append_words(std::vector<std::string>& words, Array* block) {
  if (block == nullptr) return;
  std::string_view rest(block->data<char>(), block->length);
  for (size_t end = 0; (end = rest.find('\0')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
    words.emplace_back(rest.substr(0, end));
  }
}

// The JDK's own function does the work. It waits on a pipe until the child has its program, and for a tool in a
// seeded run that wait must not decide who runs next.
Slot fork_and_exec(const Slot* arguments) {
  constexpr size_t kProgram = 3, kArgumentBlock = 4;
  std::vector<std::string> command;
  append_words(command, arguments[kProgram].as<Array*>());
  append_words(command, arguments[kArgumentBlock].as<Array*>());

  Slot child{};
  if (is_seeded() && may_attach_here(command)) thread_holding_vm = current_thread;
  const bool has_returned = attempt([&] { child = host::call_native_method(*frame_method(arguments), arguments); });
  thread_holding_vm = nullptr;
  if (!has_returned || current_thread->exception != Ref::null) pass_on();
  subprocess_started.with_allocation_allowed(child.as<int32_t>(), command);
  return child;
}

constexpr BuiltinMethod kProcessMethods[] = {
    {"forkAndExec", "(I[B[B[BI[BI[B[IZ)I", &kSignature<int32_t>, fork_and_exec}};
const BuiltinClass kProcess("java/lang/ProcessImpl", kProcessMethods);

}  // namespace

bool may_attach_here(std::span<const std::string> command) {
  if (std::ranges::count(command, std::to_string(getpid())) == 0) return false;
  const std::string_view program = command.front();
  return std::ranges::count(kAttachingPrograms, program.substr(program.rfind('/') + 1)) != 0;
}

bool is_looking_for_attach_target() {
  for (const Position position : CallStack(current_thread->stack)) {
    if (finds_attach_target.matches(*position.method)) return true;
  }
  return false;
}

void renew_own_process_handle() {
  Object* handle = process_handle_class.if_loaded() != nullptr ? own_process_handle.get() : nullptr;
  if (handle == nullptr) return;
  handle->set(handle_pid, int64_t{getpid()});
  handle->set(handle_start_time, kAnyStartTime);
}

}  // namespace peep::vm
