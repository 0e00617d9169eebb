// Words for the step that the running thread is about to take. Those of the JDK's own go by the user's call.
#pragma once

#include <string>

#include "vm/instruments/explore/perspective.h"
#include "vm/instruments/explore/points.h"

namespace peep::vm::explore {

class StepWords {
 public:
  StepWords(const Point& point, const Perspective& view);

  // Whether it means something to the user by itself.
  bool is_plain() const { return is_plain_; }
  const Variable& variable() const { return variable_; }

  // "before it writes Counter.count", or "in ReentrantLock.lock on Bank.LOCK".
  std::string interruption() const;
  // "goes on, and writes Counter.count".
  std::string resumption() const;
  // "writes Counter.count", "calls ConcurrentHashMap.get on Main.cache", or nothing if it is not worth telling.
  std::string access() const;

  // What follows those two: " = 1". For a write, ask once it is done, and before objects move.
  bool awaits_outcome() const { return is_plain_ && variable_ && kind_ != Point::Kind::read; }
  std::string outcome() const;

 private:
  Point::Kind kind_;
  Variable variable_;
  Slot before_{};
  bool is_plain_ = false, is_worth_a_line_ = false;
  std::string step_, call_;
};

}  // namespace peep::vm::explore
