#include "vm/instruments/races/clocks.h"

#include <algorithm>
#include <array>
#include <vector>

namespace peep::vm::races {
namespace {

constexpr unsigned kDigitBits = 4, kWidth = 1 << kDigitBits;

}  // namespace

// A trie on the digits of a thread's id, only as high as its largest id needs.
struct VectorClock::Node {
  unsigned shift = 0;                                   // of its digit; 0 in a leaf
  std::array<Time, kWidth> times{};                     // of a leaf
  std::vector<std::shared_ptr<const Node>> children{};  // of any other

  bool reaches(ThreadId thread) const { return thread >> shift < kWidth; }
  size_t digit_of(ThreadId thread) const { return (thread >> shift) % kWidth; }
};

namespace {

using Node = VectorClock::Node;
using Tree = std::shared_ptr<const Node>;

std::shared_ptr<Node> new_node(unsigned shift) {
  auto node = std::make_shared<Node>();
  node->shift = shift;
  if (shift != 0) node->children.resize(kWidth);
  return node;
}

Tree one_higher(Tree tree) {
  const auto parent = new_node(tree->shift + kDigitBits);
  parent->children[0] = std::move(tree);
  return parent;
}

Tree with_time(const Tree& tree, unsigned shift, ThreadId thread, Time time) {
  const auto copy = tree != nullptr ? std::make_shared<Node>(*tree) : new_node(shift);
  const size_t digit = copy->digit_of(thread);
  if (shift == 0) {
    copy->times[digit] = time;
  } else {
    copy->children[digit] = with_time(copy->children[digit], shift - kDigitBits, thread, time);
  }
  return copy;
}

Tree join_leaves(const Tree& first, const Tree& second) {
  Node both;
  for (size_t digit = 0; digit < kWidth; ++digit)
    both.times[digit] = std::max(first->times[digit], second->times[digit]);
  if (both.times == first->times) return first;
  return both.times == second->times ? second : std::make_shared<Node>(std::move(both));
}

Tree join_branches(const Tree& first, const Tree& second);

// Of two trees of one height. Where either will do it is reused, the first for choice.
Tree join(const Tree& first, const Tree& second) {
  if (first == second || second == nullptr) return first;
  if (first == nullptr) return second;
  return first->shift == 0 ? join_leaves(first, second) : join_branches(first, second);
}

Tree join_branches(const Tree& first, const Tree& second) {
  std::shared_ptr<Node> both;
  for (size_t digit = 0; digit < kWidth; ++digit) {
    if (first->children[digit] == second->children[digit]) continue;
    Tree child = join(first->children[digit], second->children[digit]);
    if (child == first->children[digit]) continue;
    if (both == nullptr) both = std::make_shared<Node>(*first);
    both->children[digit] = std::move(child);
  }
  if (both == nullptr) return first;
  return both->children == second->children ? second : both;
}

}  // namespace

Time VectorClock::at(ThreadId thread) const {
  const Node* node = root_.get();
  if (node == nullptr || !node->reaches(thread)) return 0;
  while (node != nullptr && node->shift != 0) node = node->children[node->digit_of(thread)].get();
  return node != nullptr ? node->times[node->digit_of(thread)] : 0;
}

VectorClock VectorClock::with(ThreadId thread, Time time) const {
  if (at(thread) >= time) return *this;
  Tree tree = root_ != nullptr ? root_ : new_node(0);
  while (!tree->reaches(thread)) tree = one_higher(tree);
  return {with_time(tree, tree->shift, thread, time)};
}

VectorClock VectorClock::joined(const VectorClock& other) const {
  Tree first = root_, second = other.root_;
  while (first != nullptr && second != nullptr && first->shift != second->shift) {
    Tree& lower = first->shift < second->shift ? first : second;
    lower = one_higher(lower);
  }
  return {join(first, second)};
}

Past Past::joined(const Past& other) const {
  if (surely_includes(other)) return *this;
  if (other.surely_includes(*this)) return other;
  const VectorClock own = whole(), both = own.joined(other.whole());
  return both.is(own) ? *this : Past{both};
}

}  // namespace peep::vm::races
