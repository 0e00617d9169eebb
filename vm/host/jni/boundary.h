// Where C code enters the VM. A C++ exception must never unwind past here.
#pragma once

#include <type_traits>

#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/threads/thread.h"

#define PEEP_EXPORT extern "C" __attribute__((visibility("default")))

namespace peep::vm {

// Sets a pending exception aside for a C++ scope, since Java code cannot run while there is one. C code often
// carries on after a failure without clearing it. A newer exception replaces it.
class ExceptionAside {
 public:
  ExceptionAside() : exception_(current_thread->exception == Ref::null ? nullptr : take_exception()) {}
  ~ExceptionAside() {
    if (current_thread->exception == Ref::null) current_thread->exception = *exception_.slot();
  }

 private:
  Handle exception_;
};

// Returns the body's result, or a zero value if it raised an exception, which stays pending.
template <class F>
auto guarded(F&& body) {
  using Result = std::invoke_result_t<F>;
  const ExceptionAside earlier;
  if constexpr (std::is_void_v<Result>) {
    static_cast<void>(attempt(body));
  } else {
    Result result{};
    static_cast<void>(attempt([&] { result = body(); }));
    return result;
  }
}

}  // namespace peep::vm
