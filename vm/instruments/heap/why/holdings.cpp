#include "vm/instruments/heap/why/holdings.h"

#include <unordered_set>

#include "stats/control/control_socket.h"
#include "vm/instruments/heap/census/ranking.h"
#include "vm/instruments/heap/graph/holder_names.h"

namespace peep::vm {
namespace {

constexpr uint64_t kLeastShare = 20;  // one in so many
constexpr size_t kFarthestRepetition = 8;

// The object that a holder holds directly.
struct HeldValue {
  uint32_t node;
  HolderNames::Id name;
  uint32_t outer;  // the value that it lies beneath
  bool is_by_field;
};

class Division {
 public:
  explicit Division(const HeapGraph& graph) : graph_(graph), names_(graph), value_of_(graph.nodes.size()) {
    weigh_paths();
    divide();
    if (find_links()) divide();
    weigh_paths();
  }

  void sum_up(Holdings& holdings) {
    std::vector<Holding> found;
    const std::vector<uint32_t> holding_of = group_values(found);
    add_sizes(found, holding_of);
    find_cores(found, holding_of);
    std::vector<Ranked> order(found.size());
    for (uint32_t index = 0; index < found.size(); ++index) order[index] = {found[index].bytes, index};
    sort_by_weight(order);
    std::vector<uint32_t> rank_of(order.size());
    for (uint32_t rank = 0; rank < order.size(); ++rank) {
      rank_of[order[rank].index] = rank;
      if (order[rank].weight != 0) holdings.ranked.push_back(std::move(found[order[rank].index]));
    }
    for (uint32_t& value : value_of_) value = rank_of[holding_of[value]];
    holdings.rank_of = std::move(value_of_);
  }

 private:
  uint32_t parent_of(uint32_t node) const { return graph_.nodes[node].parent; }

  // Once there are values, each one's weight stays with it.
  void weigh_paths() {
    weights_.assign(graph_.nodes.size(), 0);
    for (const auto [node, block] : graph_.blocks) weights_[node] += block->bytes;
    for (uint32_t node = weights_.size() - 1; node > 0; --node) {
      weights_[node] += graph_.own_bytes(node);
      if (value_of_[node] == value_of_[parent_of(node)]) weights_[parent_of(node)] += weights_[node];
    }
  }

  void divide() {
    values_.clear();
    stats::Progress progress("finding holders", value_of_.size());
    for (uint32_t node = 1; node < value_of_.size(); ++node, progress.advance()) {
      const uint32_t parent = parent_of(node), outer = value_of_[parent];
      value_of_[node] = values_.size();
      if (parent == 0) {
        values_.push_back({node, names_.of_root(node), value_of_[node], false});
      } else if (const HolderNames::Id field = holding_field(node, values_[outer]); field != HolderNames::kNone) {
        values_.push_back({node, field, outer, true});
      } else if (graph_.strength_of(node) != graph_.strength_of(parent)) {
        const bool is_dead = graph_.strength_of(node) >= static_cast<size_t>(gc::Strength::final);
        values_.push_back({node, is_dead ? names_.of_leftover(node) : values_[outer].name, outer, false});
      } else {
        value_of_[node] = outer;
      }
    }
  }

  HolderNames::Id holding_field(uint32_t node, const HeldValue& outer) {
    const bool is_large = weights_[node] != 0 && weights_[node] * kLeastShare >= weights_[outer.node];
    if (!is_large && !names_.is_vague(outer.name)) return HolderNames::kNone;
    const HolderNames::Id field = names_.of_field(node, outer.name);
    return links_.contains(field) ? HolderNames::kNone : field;
  }

  bool find_links() {
    for (const HeldValue& value : values_) {
      const HeldValue* above = &values_[value.outer];
      for (size_t step = 0; value.is_by_field && step < kFarthestRepetition; ++step, above = &values_[above->outer]) {
        if (above->name == value.name) links_.insert(value.name);
      }
    }
    return !links_.empty();
  }

  // Returns each value's index in `holdings`.
  std::vector<uint32_t> group_values(std::vector<Holding>& holdings) {
    Numbering<uint64_t, bool> keys;
    std::vector<uint32_t> holding_of;
    for (const HeldValue& value : values_) {
      const size_t strength = graph_.strength_of(value.node);
      holding_of.push_back(keys.number_of(uint64_t{value.name} * kStrengths + strength));
      if (holding_of.back() == holdings.size()) holdings.push_back({names_.text(value.name), strength});
      holdings[holding_of.back()].values += weights_[value.node] != 0 ? 1 : 0;
    }
    return holding_of;
  }

  // A dominator lies on the shortest path, so a node's is either beneath its value or else above that.
  void add_sizes(std::vector<Holding>& holdings, const std::vector<uint32_t>& holding_of) {
    std::vector<bool> is_retained(value_of_.size());
    const auto add = [&](uint32_t node, uint64_t bytes) -> Holding& {
      Holding& holding = holdings[holding_of[value_of_[node]]];
      holding.bytes += bytes;
      holding.retained_bytes += is_retained[node] ? bytes : 0;
      return holding;
    };
    stats::Progress progress("adding up sizes", value_of_.size());
    for (uint32_t node = 1; node < value_of_.size(); ++node, progress.advance()) {
      const uint32_t value = value_of_[node], dominator = graph_.dominators[node];
      is_retained[node] = values_[value].node == node || (is_retained[dominator] && value_of_[dominator] == value);
      if (graph_.own_words[node] != 0) ++add(node, graph_.own_bytes(node)).count;
    }
    for (const auto [node, block] : graph_.blocks) add(node, block->bytes).off_heap_bytes += block->bytes;
  }

  // A child comes after its parent, so one pass follows every holding down.
  void find_cores(std::vector<Holding>& holdings, const std::vector<uint32_t>& holding_of) {
    for (uint32_t index = 0; index < values_.size(); ++index) {
      uint32_t& core = holdings[holding_of[index]].core;
      if (core == 0 || weights_[values_[index].node] > weights_[core]) core = values_[index].node;
    }
    for (uint32_t node = 1; node < value_of_.size(); ++node) {
      const uint32_t value = value_of_[node];
      uint32_t& core = holdings[holding_of[value]].core;
      if (core == parent_of(node) && value_of_[core] == value && 2 * weights_[node] > weights_[values_[value].node])
        core = node;
    }
  }

  const HeapGraph& graph_;
  HolderNames names_;
  std::vector<uint64_t> weights_;  // of each node and those whose shortest paths go through it
  std::vector<HeldValue> values_;
  std::vector<uint32_t> value_of_;  // by node: the nearest at or above it
  std::unordered_set<HolderNames::Id> links_;
};

}  // namespace

Holdings::Holdings(const HeapGraph& graph) { Division(graph).sum_up(*this); }

}  // namespace peep::vm
