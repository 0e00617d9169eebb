#include "vm/instruments/explore/step_words.h"

#include <fmt/core.h>

#include "vm/instruments/subject/names.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/jdk/common/memory_model.h"
#include "vm/runtime/heap/boxes.h"

namespace peep::vm::explore {
namespace {

std::string describe_step(const Point& point, const Variable& variable) {
  using enum Point::Kind;
  switch (point.kind) {
    case lock:
    case unlock:
      return (point.kind == lock ? "locks " : "unlocks ") + name_object(variable.object);
    case signal:
    case clock: {
      const std::string_view method = running_body().version.pool().member(point.constant).name;
      return fmt::format("calls {}", method.substr(0, method.find('0')));
    }
    case initializer:
      return "runs the initialiser of " + frame_method(current_thread->stack.fp)->owner->java_name();
    case update:
      return "updates " + name_variable(variable);
    default:
      return (point.kind == write ? "writes " : "reads ") + name_variable(variable);
  }
}

}  // namespace

StepWords::StepWords(const Point& point, const Perspective& view)
    : kind_(point.kind), variable_(variable_of(point, current_thread->stack.fp)) {
  using enum Perspective::Depth;
  const Class* callee = view.callee != nullptr ? view.callee->owner : nullptr;
  is_plain_ = view.depth <= open || (kind_ == Point::Kind::referent && view.depth == closed);
  if (is_plain_) {
    step_ = describe_step(point, variable_);
    if (variable_) before_ = load_value(variable_.type, variable_.address);
    if (view.depth == Perspective::Depth::variable && callee != nullptr && landmarks::is_atomic_variable(*callee))
      call_ = view.call();
    is_worth_a_line_ = !view.is_update || kind_ != Point::Kind::read;
    return;
  }
  call_ = callee != nullptr ? view.call() : "the JDK";
  const bool is_concurrent = callee != nullptr && landmarks::is_concurrency_class(*callee);
  is_worth_a_line_ = is_concurrent && view.depth == closed;
  const std::string whole = is_worth_a_line_ && variable_.object != nullptr ? name_whole(variable_.object) : "";
  if (!whole.empty()) call_ += " on " + whole;
}

std::string StepWords::interruption() const {
  if (!is_plain_) return "in " + call_;
  return "before it " + step_ + (call_.empty() ? "" : ", in " + call_);
}

std::string StepWords::resumption() const { return is_plain_ ? "goes on, and " + step_ : "goes on in " + call_; }

std::string StepWords::access() const {
  if (!is_worth_a_line_) return "";
  return is_plain_ ? step_ : "calls " + call_;
}

std::string StepWords::outcome() const {
  if (!is_plain_ || !variable_ || kind_ == Point::Kind::referent) return "";
  const Slot now = load_value(variable_.type, variable_.address);
  const std::string value = show_value(variable_.type, now), call = call_.empty() ? "" : ", in " + call_;
  if (kind_ != Point::Kind::update) return " = " + value + call;
  if (now.bits == before_.bits) return ", which stays " + value + call;
  return fmt::format(" from {} to {}{}", show_value(variable_.type, before_), value, call);
}

}  // namespace peep::vm::explore
