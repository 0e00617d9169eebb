// Lengauer and Tarjan's algorithm with path compression, in O(edges * log(nodes)). The shorter Semi-NCA is quadratic
// on a common heap: a long list whose items an array holds too. Nothing recurses, as a list can be as long as the heap.
#include "vm/instruments/heap/graph/dominators.h"

#include <algorithm>
#include <utility>

#include "stats/control/control_socket.h"

namespace peep::vm {
namespace {

// Past the search, nodes go by their depth-first numbers. The root's is 0, which also ends a list.
class DominatorFinder {
 public:
  explicit DominatorFinder(size_t nodes) : vertices_(nodes), numbers_(nodes), arrivals_(1) {}

  void search(const Successors& graph) {
    stats::Progress progress("ordering objects", graph.targets.size());
    uint32_t count = 1;
    // Until it is left, a vertex keeps its next edge in `label` and its last in `next`.
    vertices_[0].label = graph.starts[0];
    vertices_[0].next = graph.starts[1];
    for (uint32_t at = 0;;) {
      Vertex& vertex = vertices_[at];
      if (vertex.label == vertex.next) {
        vertex.label = at;
        if (at == 0) return;
        at = vertex.ancestor;
        continue;
      }
      progress.advance();
      const uint32_t node = graph.targets[vertex.label++];
      if (node == 0) continue;
      if (const uint32_t seen = numbers_[node]; seen == 0) {
        vertices_[count] = {.ancestor = at, .semi = at, .label = graph.starts[node], .next = graph.starts[node + 1]};
        at = numbers_[node] = count++;
      } else if (at < seen) {
        vertices_[seen].semi = std::min(vertices_[seen].semi, at);
      } else if (at > seen) {
        arrivals_.push_back({at, vertices_[seen].arrivals});
        vertices_[seen].arrivals = arrivals_.size() - 1;
      }
    }
  }

  std::vector<uint32_t> solve() {
    const uint32_t count = vertices_.size();
    stats::Progress progress("finding dominators", count);
    for (uint32_t at = count; at-- > 0; progress.advance()) {
      Vertex& vertex = vertices_[at];
      for (uint32_t waiting = vertex.bucket; waiting != 0;) {
        const uint32_t least = least_above(waiting, at);
        waiting = std::exchange(vertices_[waiting].next, vertices_[least].semi < at ? least : at);
      }
      for (uint32_t edge = vertex.arrivals; edge != 0; edge = arrivals_[edge].next) {
        vertex.semi = std::min(vertex.semi, vertices_[least_above(arrivals_[edge].from, at)].semi);
      }
      vertex.next = at == 0 ? 0 : std::exchange(vertices_[vertex.semi].bucket, at);
    }
    for (Vertex& vertex : vertices_) {
      if (vertex.next != vertex.semi) vertex.next = vertices_[vertex.next].next;
    }
    // Back to the caller's numbers.
    for (uint32_t node = 0; node < count; ++node) vertices_[numbers_[node]].label = node;
    for (uint32_t& number : numbers_) number = vertices_[vertices_[number].next].label;
    return std::move(numbers_);
  }

 private:
  struct Vertex {
    uint32_t ancestor = 0;  // its parent in the search, until paths are compressed
    uint32_t semi = 0;      // its semidominator
    uint32_t label = 0;     // the vertex with the least semidominator from here up to `ancestor`
    uint32_t next = 0;      // the next in its bucket, and then its dominator
    uint32_t bucket = 0;    // the first vertex whose semidominator this is
    uint32_t arrivals = 0;  // the first edge here from a later vertex
  };
  struct Arrival {
    uint32_t from, next;
  };

  // Of `start` and its ancestors that are later than `limit`, the one with the least semidominator.
  uint32_t least_above(uint32_t start, uint32_t limit) {
    for (uint32_t at = start; vertices_[at].ancestor > limit; at = vertices_[at].ancestor) trail_.push_back(at);
    for (; !trail_.empty(); trail_.pop_back()) {
      Vertex& vertex = vertices_[trail_.back()];
      const Vertex& above = vertices_[vertex.ancestor];
      if (vertices_[above.label].semi < vertices_[vertex.label].semi) vertex.label = above.label;
      vertex.ancestor = above.ancestor;
    }
    return vertices_[start].label;
  }

  std::vector<Vertex> vertices_;
  std::vector<uint32_t> numbers_;  // by node
  std::vector<Arrival> arrivals_;
  std::vector<uint32_t> trail_;
};

}  // namespace

std::vector<uint32_t> immediate_dominators(Successors graph) {
  DominatorFinder finder(graph.starts.size() - 1);
  finder.search(graph);
  graph = {};
  return finder.solve();
}

}  // namespace peep::vm
