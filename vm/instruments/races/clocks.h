// Vector clocks. They never change, and share their parts, so a copy is free and a join costs only where two differ.
// That is what lets every lock and volatile field have one, among a million threads.
#pragma once

#include <cstdint>
#include <memory>

namespace peep::vm::races {

using ThreadId = uint32_t;  // from 1
using Time = uint64_t;      // from 1. No two epochs have the same, even in different threads.

class VectorClock {
 public:
  Time at(ThreadId thread) const;
  // Each gives this very clock if it adds nothing.
  VectorClock with(ThreadId thread, Time time) const;
  VectorClock joined(const VectorClock& other) const;
  bool is(const VectorClock& other) const { return root_ == other.root_; }

  struct Node;
  std::shared_ptr<const Node> root_;
};

// All that happened before some point.
struct Past {
  VectorClock others;
  // If that is the end of one thread's epoch. Whoever knows of it then knows all the rest.
  ThreadId thread = 0;
  Time time = 0;

  VectorClock whole() const { return thread != 0 ? others.with(thread, time) : others; }
  // It may say no where the answer would take a join.
  bool surely_includes(const Past& other) const {
    if (other.thread == 0) return other.others.root_ == nullptr || other.others.is(others);
    return other.time <= (other.thread == thread ? time : others.at(other.thread));
  }
  Past joined(const Past& other) const;
};

}  // namespace peep::vm::races
