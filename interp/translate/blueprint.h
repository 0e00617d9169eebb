// What optimised code keeps of its translation, so that a frame can leave it at any site.
//
// No value has to move. The same graph is translated again, with its inlined calls made real, from the step at which
// the frame stands and with the operand stack that the site had. The calls that the frame is in stay inlined, and so
// finish the bodies that they began.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "interp/translate/assembler.h"
#include "interp/translate/flow_graph.h"
#include "interp/translate/operand_stack.h"

namespace peep::vm {

// A site, in the graph's terms.
struct SitePoint {
  enum class Kind : uint8_t { block_start, block_end, before_step, after_step, after_result };

  uint32_t index : 29;  // of its block or its step
  Kind kind : 3;
  uint32_t top_operand = 0;

  bool is_of_block() const { return kind <= Kind::block_end; }
  bool is_after_step() const { return kind >= Kind::after_step; }
};

class SitePoints {
 public:
  void reserve(size_t points);
  void add(SitePoint point, std::span<const Value> stack);
  // For the last point, which is at the tail of a call.
  void add_result(const Value& result);
  // A copy to keep, in the order of the finished code's sites. There must be a point for each.
  SitePoints placed(const Assembler& code) const;

  std::span<const SitePoint> all() const { return points_; }
  std::vector<Value> stack_at(const SitePoint& point) const;
  size_t bytes() const { return points_.capacity() * sizeof(SitePoint) + operands_.capacity() * sizeof(Operand); }

 private:
  // Neighbouring sites have most of their stacks in common, so all the stacks form one tree. Its nodes are numbered
  // from 1, and 0 is the empty stack.
  struct Operand {
    Slot constant;
    uint32_t below;
    uint16_t reg;
    Type type;
    bool is_constant;
  };

  uint32_t push(uint32_t below, const Value& value);

  std::vector<SitePoint> points_;
  std::vector<Operand> operands_;
  std::vector<uint32_t> last_stack_;  // only for the making
};

// Where a translation starts, if not at its method's entry.
struct Resumption {
  FlowGraph graph;  // whose last block is the first to run
  std::vector<Value> stack;
  std::vector<size_t> argument_base;
};

// `code` is always the one that this is the blueprint of.
class Blueprint {
 public:
  Blueprint(SitePoints points, std::vector<size_t> argument_base);

  const SitePoints& points() const { return points_; }
  // For Code::resumed_point.
  uint64_t id_of(const SitePoint& point) const { return number_ << 32 | (&point - points_.all().data()); }
  // But for the few words that each scope takes.
  size_t bytes() const;

  // Builds the graph again, unless that has been done. It is larger than the code, and most code never needs it.
  void complete(const Code& code);
  // Only once it is complete.
  Resumption resume_at(const SitePoint& point, const Code& code) const;

 private:
  SitePoints points_;
  std::vector<size_t> argument_base_;
  std::unique_ptr<const FlowGraph> graph_;
  uint64_t number_;  // unique
};

}  // namespace peep::vm
