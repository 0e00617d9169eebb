#include "vm/instruments/heap/why/path_groups.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "stats/control/control_socket.h"
#include "vm/instruments/heap/walk/class_edges.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

// The shapes of paths, as a tree. Shape 0 is the empty path.
class PathShapes {
 public:
  uint32_t of_root(const GraphRoot& root, uint32_t class_id) {
    const Root& named = root.named;
    const bool is_of_class = root.owner != nullptr;
    const auto place = is_of_class ? uint64_t{root.owner->id} : reinterpret_cast<uint64_t>(named.position.method);
    const uint32_t how = is_of_class ? root.how : static_cast<uint32_t>(named.kind) << 16 | named.position.bci;
    return find(0, {place, uint64_t{how} << 32 | class_id});
  }

  // The same path, going on through a weaker reference. The strength never repeats, so no later step undoes it.
  uint32_t weakened(uint32_t shape, size_t strength) { return find(shape, {strength, 0}); }

  uint32_t extended(uint32_t shape, uint32_t how, uint32_t class_id) {
    const Step step{0, uint64_t{how} << 32 | class_id};
    // A graph with no regular form has as many shapes as objects. Past a limit, paths go by how they start.
    if (shapes_.size() >= kMaxShapes && !next_.contains({shape, step[0], step[1]})) return shape;
    return find(shape, step);
  }

 private:
  using Step = std::array<uint64_t, 2>;
  struct PathShape {
    uint32_t shorter;
    Step last;
  };
  static constexpr size_t kMaxShapes = 1 << 16;

  uint32_t find(uint32_t shape, const Step& step) {
    uint32_t& found = next_[{shape, step[0], step[1]}];
    if (found != 0) return found;
    shapes_.push_back({shape, step});
    found = without_repetition(shapes_.size() - 1);
    return found;
  }

  // If the path ends with the same steps twice, the path that has them once.
  uint32_t without_repetition(uint32_t shape) const {
    uint32_t before = shape;
    for (size_t period = 1; period <= kLongestPeriod; ++period) {
      before = shapes_[before].shorter;
      size_t matched = 0;
      for (uint32_t late = shape, early = before; early != 0 && shapes_[late].last == shapes_[early].last;
           late = shapes_[late].shorter, early = shapes_[early].shorter) {
        if (++matched == period) return before;
      }
    }
    return shape;
  }

  std::vector<PathShape> shapes_{1};
  std::map<std::array<uint64_t, 3>, uint32_t> next_;
};

// For each class id, that of the first class with the same name. A leak of class loaders is then one group, and not one
// for each loader.
std::vector<uint32_t> first_namesakes() {
  std::vector<uint32_t> namesakes(class_id_limit());
  std::unordered_map<std::string_view, uint32_t> first_ids;
  for_each_class([&](const Class& cls) { namesakes[cls.id] = first_ids.try_emplace(cls.name, cls.id).first->second; });
  return namesakes;
}

// For each node that is an instance or lies on the path to one, the shape of its path; 0 for the others.
std::vector<uint32_t> shape_paths(const HeapGraph& graph, const Instances& chosen) {
  const uint32_t count = graph.nodes.size();
  stats::Progress progress("grouping paths", uint64_t{count} * 2);
  std::vector<uint32_t> shape_at(count);
  for (uint32_t node = count - 1; node > 0; --node, progress.advance()) {
    if (shape_at[node] != 0 || chosen.has(graph.nodes[node])) {
      shape_at[node] = shape_at[graph.nodes[node].parent] = 1;
    }
  }
  PathShapes known;
  const std::vector<uint32_t> namesakes = first_namesakes();
  for (uint32_t node = 1; node < count; ++node, progress.advance()) {
    if (shape_at[node] == 0) continue;
    const uint32_t parent = graph.nodes[node].parent, how = graph.nodes[node].how;
    const uint32_t class_id = namesakes[graph.nodes[node].class_id];
    if (parent == 0) {
      shape_at[node] = known.of_root(graph.roots[how], class_id);
      continue;
    }
    uint32_t shape = shape_at[parent];
    const size_t strength = graph.strength_of(node);
    if (strength != graph.strength_of(parent)) shape = known.weakened(shape, strength);
    const uint32_t holder_id = namesakes[graph.nodes[parent].class_id];
    const bool is_slot = how < via::kFrame;
    if (holder_id != class_id || !is_slot) {
      shape = known.extended(shape, is_slot && shapes[holder_id].is_array() ? 0 : how, class_id);
    }
    shape_at[node] = shape;
  }
  return shape_at;
}

}  // namespace

PathGroups group_by_path(const HeapGraph& graph, const Instances& chosen) {
  // An entry is the node's shape until the loop below has passed it, and then the group that retains it.
  std::vector<uint32_t> marks = shape_paths(graph, chosen);
  std::vector<uint32_t> group_of_shape(*std::ranges::max_element(marks) + 1);
  std::vector<PathGroup> groups(1);  // the first stands for no instance, and is thrown away
  marks[0] = 0;
  stats::Progress progress("adding up sizes", marks.size());
  for (uint32_t node = 1; node < marks.size(); ++node, progress.advance()) {
    const Ref object = graph.nodes[node].object;
    const uint32_t retainer = marks[graph.dominators[node]];
    if (!chosen.has(graph.nodes[node])) {
      marks[node] = retainer;
      continue;
    }
    uint32_t& index = group_of_shape[marks[node]];
    if (index == 0) {
      index = groups.size();
      groups.push_back({.nearest = node, .oldest = object});
    }
    PathGroup& group = groups[marks[node] = index];
    ++group.count;
    group.bytes += graph.own_bytes(node);
    group.oldest = std::min(group.oldest, object);
    group.youngest = std::max(group.youngest, object);
    group.retained_bytes += graph.retained_bytes[node];
    groups[retainer].retained_bytes -= graph.retained_bytes[node];
    group.off_heap_bytes += graph.retained_off_heap[node];
    groups[retainer].off_heap_bytes -= graph.retained_off_heap[node];
  }
  std::vector<uint32_t> rank_of(groups.size(), groups.size() - 1);
  groups.erase(groups.begin());
  std::ranges::sort(groups, {}, [&](const PathGroup& group) {
    return std::array<uint64_t, 3>{graph.strength_of(group.nearest), ~group.retained_bytes, group.nearest};
  });
  for (uint32_t rank = 0; rank < groups.size(); ++rank) rank_of[marks[groups[rank].nearest]] = rank;
  for (uint32_t& mark : marks) mark = rank_of[mark];
  return {std::move(groups), std::move(marks)};
}

}  // namespace peep::vm
