#include "vm/runtime/classes/initialize.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/constraints.h"
#include "vm/runtime/classes/copies.h"
#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/threads/fiber.h"
#include "vm/runtime/threads/lifecycle.h"
#include "vm/runtime/threads/linkage.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

using State = Class::State;

std::vector<Thread*> waiting_threads;

// They belong to the class from its loading, so a redefinition does not change them.
void set_constant_values(Class& cls) {
  const ClassFile& file = cls.first_version().file;
  for (const Field& field : cls.fields) {
    if (!field.is(acc::kStatic)) continue;
    const MemberInfo& info = file.fields.empty() ? field : file.fields[&field - cls.fields.data()];
    const std::optional<Bytes> attribute = info.attributes.find(file.pool, "ConstantValue");
    if (!attribute) continue;
    const uint16_t index = read_u2(attribute->data());
    if (field.type() == Type::reference) {
      cls.set_root(reinterpret_cast<Ref*>(field.static_address()), intern(file.pool.string(index)));
    } else {
      store_primitive(field.type(), field.static_address(), {file.pool.number(index)});
    }
  }
}

// Those that declare a default method, each after its own.
void initialize_interfaces_of(Class& cls) {
  for (Class* interface : cls.interfaces) {
    initialize_interfaces_of(*interface);
    const auto is_default = [](const Method& method) { return !method.is(acc::kStatic | acc::kAbstract); };
    if (interface->state != State::initialized && std::ranges::any_of(interface->methods, is_default)) {
      initialize(*interface);
    }
  }
}

void settle(Class& cls, State state) {
  events::class_settling(cls);
  cls.state = state;
  cls.initializer = nullptr;
  std::erase_if(waiting_threads, [&](Thread* thread) {
    if (thread->awaited_class != &cls) return false;
    wake(*thread);
    thread->awaited_class = nullptr;
    return true;
  });
}

// Later uses of the class give this as their cause. It has the failure's text and trace, and nothing else of it.
Object* summarize_failure(const Handle& failure) {
  Object* message = failure->get(throwable_message);
  Object* summary =
      new_throwable(errors::kInitializer,
                    fmt::format("Exception {}{} [in thread \"{}\"]", failure->cls().java_name(),
                                message != nullptr ? ": " + string_text(message) : "", name_of(*current_thread)));
  summary->set(throwable_backtrace, failure->get(throwable_backtrace));
  summary->set(throwable_depth, failure->get(throwable_depth));
  return summary;
}

[[noreturn]] void fail(Class& cls) {
  const Handle failure(take_exception());
  if (!attempt([&] { cls.set_root(&cls.initialization_error, summarize_failure(failure)); })) take_exception();
  // Its static methods have been quickened as if it could not fail, and a method handle can still lead to them.
  cls.for_each_body([](Body& body) {
    if (!body.method.is(acc::kStatic)) return;
    drop_copies_of(body);
    drop_optimized_code(body);
  });
  settle(cls, State::failed);
  if (is_instance(failure, *errors::kError)) pass_on(failure);
  raise(construct(wrap_initializer_failure, failure));
}

}  // namespace

void link(Class& cls) {
  if (cls.state >= State::linked) return;
  const Linkage linkage;
  check_native_stack();
  if (cls.super != nullptr) link(*cls.super);
  for (Class* interface : cls.interfaces) link(*interface);
  if (const std::shared_ptr version = cls.version; cls.needs_verification) engine::verify(*version);
  if (!is_trusted_code(cls)) constrain_overrides(cls);
  // Verifying loads classes, so another thread may have got further meanwhile.
  if (cls.state >= State::linked) return;
  cls.state = State::linked;
  events::class_linked.with_allocation_allowed(cls);
}

bool block_for_initializer(Class& cls) {
  if (cls.state != State::initializing || cls.initializer == current_thread) return false;
  current_thread->awaited_class = &cls;
  waiting_threads.push_back(current_thread);
  block(Thread::State::awaiting_class);
  return true;
}

void run_initializer(Class& cls) {
  link(cls);
  while (block_for_initializer(cls)) give_way();
  if (cls.state == State::failed) {
    raise(errors::kNoClassDefFound, "Could not initialize class " + cls.java_name(),
          object_at(cls.initialization_error));
  }
  if (cls.state != State::linked) return;

  const Linkage linkage;
  const Handle keeps_class_loaded(object_at(cls.mirror));
  cls.state = State::initializing;
  cls.initializer = current_thread;
  const bool succeeded = attempt([&] {
    set_constant_values(cls);
    if (!cls.is_interface() && cls.super != nullptr) {
      initialize(*cls.super);
      initialize_interfaces_of(cls);
    }
    if (Method* initializer = cls.declared_method("<clinit>", "()V")) {
      PEEP_LOG(class_, "initialising {}", cls.java_name());
      call_with(*initializer, {});
      if (initializer->body != nullptr) initializer->body->discard_code();
    }
  });
  if (!succeeded) fail(cls);
  settle(cls, State::initialized);
}

}  // namespace peep::vm
