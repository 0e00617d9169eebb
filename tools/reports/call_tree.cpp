#include "tools/reports/call_tree.h"

#include <algorithm>
#include <map>
#include <utility>

#include "stats/text.h"

namespace peep::tools::reports {
namespace {

class CallTreeBuilder {
 public:
  explicit CallTreeBuilder(const Report& report) {
    std::vector<std::string> method_names;
    method_names.reserve(report.methods.size());
    for (const Method& method : report.methods) method_names.push_back(method.full_name());
    // Sorted, so that the order of indices is the order of names.
    names_ = method_names;
    names_.insert(names_.end(), report.names.begin(), report.names.end());
    names_.emplace_back(kUnmonitored);
    std::ranges::sort(names_);
    for (const std::string& name : method_names) name_of_method_.push_back(index_of(name));
    for (const std::string& name : report.names) name_of_class_.push_back(index_of(name));
    for (const Stack& stack : report.stacks) {
      const int parent = stack.parent == kNone ? kNone : node_of_stack_[stack.parent];
      node_of_stack_.push_back(child(parent, name_of_method_[stack.method], Role::monitored));
    }
    unmonitored_ = child(kNone, index_of(kUnmonitored), Role::unmonitored);
  }

  void add(const Row& row, int64_t amount) {
    int node = row.stack == kNone ? unmonitored_ : node_of_stack_[row.stack];
    if (row.class_name != kNone) {
      node = child(node, name_of_class_[row.class_name], Role::class_name);
    } else if (row.via != kNone) {
      node = child(node, name_of_method_[row.via], Role::unmonitored);
    }
    nodes_[node].self += amount;
  }

  // No recursion: a report's stacks may be deeper than this program's.
  CallTree finish() {
    for (size_t i = nodes_.size(); i-- > 0;) {
      nodes_[i].total += nodes_[i].self;
      if (parents_[i] != kNone) nodes_[parents_[i]].total += nodes_[i].total;
    }
    CallTree tree{std::move(names_), {}};
    std::vector<int> pending;
    const auto push_children = [&](int parent) {
      const auto first = children_.lower_bound({parent, 0});
      for (auto entry = children_.lower_bound({parent + 1, 0}); entry != first;) {
        if (nodes_[(--entry)->second].total > 0) pending.push_back(entry->second);
      }
    };
    push_children(kNone);
    while (!pending.empty()) {
      const int node = pending.back();
      pending.pop_back();
      tree.nodes.push_back(nodes_[node]);
      push_children(node);
    }
    return tree;
  }

 private:
  using Role = CallTree::Role;

  int index_of(std::string_view name) const {
    return std::lower_bound(names_.begin(), names_.end(), name) - names_.begin();
  }

  int child(int parent, int name, Role role) {
    const auto [entry, added] = children_.try_emplace({parent, name}, nodes_.size());
    if (added) {
      nodes_.push_back({name, parent == kNone ? 0 : nodes_[parent].depth + 1, role, 0, 0});
      parents_.push_back(parent);
    }
    return entry->second;
  }

  std::vector<std::string> names_;
  std::vector<int> name_of_method_;
  std::vector<int> name_of_class_;
  std::vector<int> node_of_stack_;
  int unmonitored_ = kNone;
  std::vector<CallTree::Node> nodes_;  // A parent comes before its children.
  std::vector<int> parents_;
  std::map<std::pair<int, int>, int> children_;  // By parent and name.
};

// The format has no escapes of its own, so its two separators take Java's.
std::string folded_name(std::string_view name) {
  std::string escaped;
  for (const char c : stats::escape_for_terminal(name)) {
    if (c == ';') {
      escaped += "\\u003b";
    } else if (c == ' ') {
      escaped += "\\u0020";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace

CallTree build_call_tree(const Report& report, const View& view) {
  CallTreeBuilder builder(report);
  for (const Row& row : report.profiles[view.profile]->rows) builder.add(row, row.amounts[view.measure]);
  return builder.finish();
}

void write_folded(Output& out, const CallTree& tree) {
  std::vector<std::string> names;
  names.reserve(tree.names.size());
  for (const std::string& name : tree.names) names.push_back(folded_name(name));
  std::string path;
  std::vector<size_t> length_at_depth = {0};
  for (const CallTree::Node& node : tree.nodes) {
    length_at_depth.resize(node.depth + 1);
    path.resize(length_at_depth.back());
    if (node.depth > 0) path += ';';
    path += names[node.name];
    length_at_depth.push_back(path.size());
    if (node.self == 0) continue;
    out.write(path);
    out.write(" " + std::to_string(node.self) + "\n");
  }
}

}  // namespace peep::tools::reports
