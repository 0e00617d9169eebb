#include "vm/runtime/library/threads.h"

namespace peep::vm {
namespace {

constexpr std::string_view kThread = "java/lang/Thread";

}  // namespace

const KnownClass thread_class{kThread};
const KnownField<int64_t> thread_address{kThread, "eetop"};
const KnownField<Object*> thread_name{kThread, "name"};
const KnownField<bool> thread_interrupted{kThread, "interrupted"};
const KnownMethod<void(Object*)> thread_run{kThread, "run", "()V"};
const KnownMethod<void(Object*)> thread_exit{kThread, "exit", "()V"};
const KnownMethod<void(Object*, Object*)> dispatch_uncaught{kThread, "dispatchUncaughtException",
                                                            "(Ljava/lang/Throwable;)V"};

const KnownMethod<void()> run_shutdown_hooks{"java/lang/Shutdown", "shutdown", "()V"};

}  // namespace peep::vm
