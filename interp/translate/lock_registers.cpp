#include <span>
#include <utility>

#include "interp/translate/flow_graph.h"
#include "vm/runtime/engine.h"

namespace peep::vm {
namespace {

using LockStack = std::vector<uint32_t>;
constexpr uint32_t kNoLockRegister = UINT32_MAX;

// Compilers precede a monitorenter by `aload`, or by `dup` and `astore`.
uint32_t register_locked_after(std::span<const Step> steps) {
  if (steps.empty()) return kNoLockRegister;
  const Step& last = steps.back();
  const bool stores_copy = last.opcode == Opcode::astore && steps.size() > 1 && steps.end()[-2].opcode == Opcode::dup;
  return last.opcode == Opcode::aload || stores_copy ? last.operand : kNoLockRegister;
}

void follow_locks(std::span<const Step> steps, uint32_t end_bci, LockStack& locks) {
  for (size_t i = 0; i < steps.size() && steps[i].bci < end_bci; ++i) {
    if (steps[i].opcode == Opcode::monitorenter) locks.push_back(register_locked_after(steps.first(i)));
    if (steps[i].opcode == Opcode::monitorexit && !locks.empty()) locks.pop_back();
  }
}

}  // namespace

// Locking is structured, so every path to a block holds the same locks, and the first one found will do.
std::vector<uint32_t> engine::lock_registers(Body& body, uint16_t bci) {
  const FlowGraph graph(body, Tier::plain);  // both tiers give the method's own locals the same registers
  std::vector<bool> is_reached(graph.blocks.size());
  std::vector<std::pair<uint32_t, LockStack>> work;
  const auto reach = [&](uint32_t block, const LockStack& locks) {
    if (!is_reached[block]) work.emplace_back(block, locks);
    is_reached[block] = true;
  };
  for (reach(0, {}); !work.empty();) {
    auto [index, locks] = std::move(work.back());
    work.pop_back();
    const Block& block = graph.blocks[index];
    if (block.first_bci <= bci && bci < block.end_bci) {
      follow_locks(graph.steps_of(block), bci, locks);
      std::erase(locks, kNoLockRegister);
      return locks;
    }
    for (const Catcher& catcher : graph.catcher_lists[block.catchers]) {
      reach(catcher.block, locks);
      if (catcher.catch_class == 0) break;
    }
    follow_locks(graph.steps_of(block), UINT32_MAX, locks);
    for (const Edge& edge : graph.edges_of(block)) reach(edge.block, locks);
  }
  return {};
}

}  // namespace peep::vm
