#include "vm/runtime/threads/async_exceptions.h"

#include <unordered_map>

#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/objects/root_table.h"

namespace peep::vm {

bool any_async_exceptions = false;

namespace {

// A root that holds null stands for a fault, whose error is made where it is thrown.
std::unordered_map<const Thread*, Ref*> async_exceptions;

}  // namespace

void throw_later(const Thread& thread, Object* throwable) {
  forget_async_exception(thread);
  async_exceptions[&thread] = strong_roots().add(throwable);
  any_async_exceptions = true;
}

void throw_fault_later(const Thread& thread) { throw_later(thread, nullptr); }

bool has_async_exception(const Thread& thread) { return async_exceptions.contains(&thread); }

void throw_async_exception() {
  Object* throwable = object_at(*async_exceptions.at(current_thread));
  forget_async_exception(*current_thread);
  take_exception();
  if (throwable != nullptr) return set_pending(throwable);
  static_cast<void>(attempt([] { raise(errors::kInternal, "a fault occurred in an unsafe memory access operation"); }));
}

void forget_async_exception(const Thread& thread) {
  if (const auto entry = async_exceptions.extract(&thread)) strong_roots().remove(entry.mapped());
  any_async_exceptions = !async_exceptions.empty();
}

}  // namespace peep::vm
