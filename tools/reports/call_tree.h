// A view's stacks merged by name: what folded stacks list and a flame graph draws.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/reports/output.h"
#include "tools/reports/view.h"

namespace peep::tools::reports {

struct CallTree {
  enum class Role : uint8_t { monitored, unmonitored, class_name };

  struct Node {
    int name;  // An index in `names`.
    int depth;
    Role role;
    int64_t self;
    int64_t total;  // With all that is below it. Never 0.
  };

  std::vector<std::string> names;
  std::vector<Node> nodes;  // Depth first, with siblings in the order of their names. There is no single root.
};

// Below a stack comes the row's class, or in a profile with no classes its `via`.
CallTree build_call_tree(const Report& report, const View& view);

// Writes a line of `Class.method;Class.method;LEAF COUNT` for each node with a count of its own.
void write_folded(Output& out, const CallTree& tree);

}  // namespace peep::tools::reports
