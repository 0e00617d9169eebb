#include "vm/runtime/library/threads.h"

#include "vm/jdk/common/patterns.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

constexpr std::string_view kThread = "java/lang/Thread";

const ClassPattern service_thread_classes[] = {"jdk/internal/misc/InnocuousThread", "java/lang/ref/*"};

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

bool library::is_service_class(const Class& cls) {
  return cls.loader->is_boot() && matches_any(service_thread_classes, cls);
}

}  // namespace peep::vm
