// A view's stacks merged by name: what folded stacks list and a flame graph draws.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/reports/output.h"
#include "tools/reports/view.h"

namespace peep::tools::reports {

struct CallTree {
  enum class Role : uint8_t { in_focus, line, out_of_focus, class_name };

  struct Node {
    int name;  // An index in `names`.
    int depth;
    int parent;
    Role role;
    int64_t self = 0;
    int64_t total = 0;  // With all that is below it.
  };

  std::vector<std::string> names;
  std::vector<Node> nodes;  // Depth first, with siblings in the order of their names. There is no single root.
  std::vector<int> node_of_row;
};

// What comes below a row's stack.
enum class Leaves : uint8_t {
  one,  // Its class, or in a profile with no classes its `via`.
  all,  // Its line, the mark of linkage, its `via` and its class.
};

CallTree build_call_tree(const Report& report, const View& view, Leaves leaves);

// Writes a line of `Class.method;Class.method;LEAF COUNT` for each node with a count of its own.
void write_folded(Output& out, const CallTree& tree);

}  // namespace peep::tools::reports
