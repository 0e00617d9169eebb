// The commands that only the scratch copy carries out.
#include <algorithm>

#include "vm/instruments/debugger/commands/commands.h"
#include "vm/instruments/debugger/commands/scratch.h"
#include "vm/instruments/debugger/commands/shared.h"
#include "vm/instruments/debugger/history/own_files.h"
#include "vm/instruments/debugger/history/recording.h"
#include "vm/instruments/debugger/state/values.h"
#include "vm/instruments/debugger/stops/probes.h"
#include "vm/instruments/explore/exploring.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm::debugger {
namespace {

// The thread that has stopped at an event, if it can run a method.
Thread* evaluator = nullptr;

// The others run only while it waits for them, so that it sees the moment as it was.
class EvaluatorFirst final : public events::Steering {
 public:
  void note_stop(Thread& /*thread*/) override {}
  bool pass_idle_time() override { return false; }
  Thread& choose_next() override {
    return std::ranges::count(runnable_threads(), evaluator) != 0 ? *evaluator : *runnable_threads().front();
  }
  Actor& choose_waiter(const std::list<Actor*>& waiters, bool /*is_for_all*/) override { return *waiters.front(); }
};

void make_string(Reader& in, Writer& out) { out.id(id_of(new_string(stats::decode_utf8(in.text())))); }

void make_array(Reader& in, Writer& out) {
  Class& cls = class_with(in.id());
  const int32_t length = in.i4();
  require(cls.is_array(), Error::invalid_class);
  require(length >= 0, Error::illegal_argument);
  write_object(out, new_array(cls, length));
}

void check_thread(Id thread) { require(evaluator != nullptr && thread == running_thread_id(), Error::invalid_thread); }

struct Invocation {
  // From the method's id on.
  Invocation(Reader& in, Object* receiver) : method(method_with(in.id())) {
    require(method.is(acc::kStatic) ? receiver == nullptr : is_instance(receiver, *method.owner),
            Error::invalid_method);
    require(in.count() == parameter_count(method.descriptor), Error::illegal_argument);
    if (receiver != nullptr) arguments.push_back(Slot::of(receiver));
    for (const std::string_view parameter : Parameters(method.descriptor)) {
      const GivenValue given = read_value(in);
      require(given.type == type_of(parameter), Error::type_mismatch);
      arguments.push_back(given.type == Type::reference ? Slot::of(object_with(given.bits)) : Slot{given.bits});
    }
    constexpr int32_t kNonVirtual = 2;
    is_virtual =
        (in.i4() & kNonVirtual) == 0 && receiver != nullptr && !method.is_constructor() && !method.is(acc::kPrivate);
  }

  // Leaves any exception pending.
  Slot run() const {
    Slot result{};
    static_cast<void>(attempt([&] {
      result = call_with(is_virtual ? select_method(arguments[0].as<Object*>()->cls(), method) : method, arguments);
    }));
    return result;
  }

  Method& method;
  std::vector<Slot> arguments;
  bool is_virtual = false;
};

void invoke(Reader& in, Writer& out, Object* receiver) {
  const Invocation invocation(in, receiver);
  write_value(out, invocation.method.result, invocation.run());
  write_object(out, take_exception());
}

void invoke_on_object(Reader& in, Writer& out) {
  Object* receiver = instance_with(in.id(), *object_class);
  check_thread(in.id());
  in.id();  // a class
  invoke(in, out, receiver);
}

void invoke_static(Reader& in, Writer& out) {
  in.id();  // a class
  check_thread(in.id());
  invoke(in, out, nullptr);
}

void make_instance(Reader& in, Writer& out) {
  Class& cls = class_with(in.id());
  check_thread(in.id());
  Handle object;
  if (attempt([&] { object = library::new_blank_instance(cls); })) Invocation(in, object).run();
  Object* exception = take_exception();
  write_object(out, exception == nullptr ? object.get() : nullptr);
  write_object(out, exception);
}

}  // namespace

void become_scratch(uint64_t generation, const Occurrence* occurrence) {
  mode = Mode::scratch;
  on_occurrence = nullptr;
  take_own_files();
  begin_scratch_ids(generation);
  explore::stand_down();
  silence_probes();
  static EvaluatorFirst steering;
  events::steering = &steering;
  options().dump_on_out_of_memory = false;
  // The debugger holds its results by id alone.
  options().explicit_gc = false;
  tune_heap({.lock_count = 1});
  if (occurrence == nullptr || !occurrence->can_run_java() || current_thread->state != Thread::State::runnable) return;
  evaluator = current_thread;
  take_exception();
}

std::span<const Command> evaluating_commands() {
  using enum CommandSet;
  using enum Command::Scope;
  static constexpr Command kCommands[] = {
      {virtual_machine, 11, scratch, make_string}, {class_type, 3, scratch, invoke_static},
      {class_type, 4, scratch, make_instance},     {array_type, 1, scratch, make_array},
      {interface_type, 1, scratch, invoke_static}, {object, 6, scratch, invoke_on_object}};
  return kCommands;
}

}  // namespace peep::vm::debugger
