#include "tools/reports/call_tree.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "stats/plumbing/text.h"

namespace peep::tools::reports {
namespace {

class CallTreeBuilder {
 public:
  CallTreeBuilder(const Report& report, Leaves leaves) : report_(report), leaves_(leaves) {
    for (const Method& method : report.methods) name_of_method_.push_back(index_of(method.full_name()));
    for (const std::string& name : report.names) name_of_class_.push_back(index_of(name));
    for (const Stack& stack : report.stacks) {
      const int parent = stack.parent == kNone ? kNone : node_of_stack_[stack.parent];
      node_of_stack_.push_back(child(parent, name_of_method_[stack.method], Role::in_focus));
    }
    out_of_focus_ = child(kNone, index_of(std::string(kOutOfFocus)), Role::out_of_focus);
  }

  void add(const Row& row, int64_t amount) {
    const bool all = leaves_ == Leaves::all;
    int node = row.stack == kNone ? out_of_focus_ : node_of_stack_[row.stack];
    if (const Site site = report_.site_of(row); all && site.line != kNone)
      node = child(node, name_of(site), Role::line);
    if (all && row.linkage) node = child(node, linkage_, Role::out_of_focus);
    if (row.via != kNone && (all || row.class_name == kNone)) {
      node = child(node, name_of_method_[row.via], Role::out_of_focus);
    }
    if (row.class_name != kNone) node = child(node, name_of_class_[row.class_name], Role::class_name);
    nodes_[node].self += amount;
    node_of_row_.push_back(node);
  }

  // No recursion: a report's stacks may be deeper than this program's.
  CallTree finish() {
    std::vector<bool> has_rows(nodes_.size());
    for (const int node : node_of_row_) has_rows[node] = true;
    for (size_t i = nodes_.size(); i-- > 0;) {
      nodes_[i].total += nodes_[i].self;
      if (nodes_[i].parent == kNone || !has_rows[i]) continue;
      nodes_[nodes_[i].parent].total += nodes_[i].total;
      has_rows[nodes_[i].parent] = true;
    }
    std::vector<int> pending;
    const auto push_children = [&](int parent) {
      const size_t first = pending.size();
      for (auto entry = children_.lower_bound({parent, 0}); entry != children_.end() && entry->first.first == parent;
           ++entry) {
        if (has_rows[entry->second]) pending.push_back(entry->second);
      }
      std::sort(pending.begin() + first, pending.end(),
                [&](int a, int b) { return names_[nodes_[a].name] > names_[nodes_[b].name]; });
    };
    CallTree tree;
    std::vector<int> new_index(nodes_.size());
    for (push_children(kNone); !pending.empty();) {
      const int node = pending.back();
      pending.pop_back();
      new_index[node] = tree.nodes.size();
      int& parent = tree.nodes.emplace_back(nodes_[node]).parent;
      if (parent != kNone) parent = new_index[parent];
      push_children(node);
    }
    for (const int node : node_of_row_) tree.node_of_row.push_back(new_index[node]);
    tree.names = std::move(names_);
    return tree;
  }

 private:
  using Role = CallTree::Role;

  int index_of(const std::string& name) {
    const auto [entry, added] = name_indices_.try_emplace(name, names_.size());
    if (added) names_.push_back(name);
    return entry->second;
  }

  int name_of(Site site) {
    const auto [entry, added] = name_of_site_.try_emplace(site);
    if (added) entry->second = index_of(report_.position_of(site));
    return entry->second;
  }

  int child(int parent, int name, Role role) {
    const auto [entry, added] = children_.try_emplace({parent, name}, nodes_.size());
    if (added) nodes_.push_back({name, parent == kNone ? 0 : nodes_[parent].depth + 1, parent, role});
    return entry->second;
  }

  const Report& report_;
  Leaves leaves_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, int> name_indices_;
  std::vector<int> name_of_method_;
  std::vector<int> name_of_class_;
  std::map<Site, int> name_of_site_;
  int linkage_ = index_of(std::string(kLinkage));  // A name.
  int out_of_focus_ = kNone;                       // A node.
  std::vector<int> node_of_stack_;
  std::vector<int> node_of_row_;
  std::vector<CallTree::Node> nodes_;            // A parent comes before its children.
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

CallTree build_call_tree(const Report& report, const View& view, Leaves leaves) {
  CallTreeBuilder builder(report, leaves);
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
