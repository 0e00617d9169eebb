// What optimised code keeps of its translation, so that a frame can leave it at any site.
//
// No value has to move. The same graph is translated again, with its inlined calls made real, from the step at which
// the frame stands and with the operand stack that the site had. The calls that the frame is in stay inlined, and so
// finish the bodies that they began.
#pragma once

#include <span>
#include <vector>

#include "interp/translate/assembler.h"
#include "interp/translate/flow_graph.h"
#include "interp/translate/operand_stack.h"

namespace peep::vm {

// A site, in the graph's terms.
struct SitePoint {
  enum class Kind : uint8_t { block_start, before_step, after_step, after_result };

  uint32_t block, step;
  Kind kind;
  uint32_t top_operand = 0;

  bool is_after_step() const { return kind >= Kind::after_step; }
};

class SitePoints {
 public:
  void reserve(size_t points);
  void add(SitePoint point, std::span<const Value> stack, Assembler::Place place);
  // For the last point, which is at the tail of a call.
  void add_result(const Value& result);
  // Puts them in the order of the code's sites, one for each. None can be added then.
  void place_all(const Assembler& code);

  std::span<const SitePoint> all() const { return points_; }
  std::vector<Value> stack_at(const SitePoint& point) const;
  size_t bytes() const { return points_.capacity() * sizeof(SitePoint) + operands_.capacity() * sizeof(Operand); }

 private:
  // Neighbouring sites have most of their stacks in common, so all the stacks form one tree.
  struct Operand {
    Slot constant;
    uint32_t below;
    uint16_t reg;
    Type type;
    bool is_constant;
  };

  uint32_t push(uint32_t below, const Value& value);

  std::vector<SitePoint> points_;
  std::vector<Operand> operands_{1};  // the first is the empty stack
  // These two are only for the making.
  std::vector<uint32_t> last_stack_;
  std::vector<Assembler::Place> places_;
};

// Where a translation starts, if not at its method's entry.
struct Resumption {
  FlowGraph graph;  // whose last block is the first to run
  std::vector<Value> stack;
  std::vector<size_t> argument_base;
};

struct Blueprint {
  FlowGraph graph;
  std::vector<size_t> argument_base;
  SitePoints points;
  uint64_t number;  // unique

  // For Code::resumed_point.
  uint64_t id_of(const SitePoint& point) const { return number << 32 | (&point - points.all().data()); }
  // But for the few words that each scope takes.
  size_t bytes() const {
    return sizeof *this + points.bytes() + graph.blocks.capacity() * sizeof(Block) +
           graph.steps.capacity() * sizeof(Step) + graph.edges.capacity() * sizeof(Edge);
  }
  // `code` is the one that this is the blueprint of.
  Resumption resume_at(const SitePoint& point, const Code& code) const;
};

}  // namespace peep::vm
