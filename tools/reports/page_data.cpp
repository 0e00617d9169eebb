#include "tools/reports/page_data.h"

#include <algorithm>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <unordered_map>

#include "stats/plumbing/text.h"
#include "tools/reports/breakdown.h"
#include "tools/reports/call_tree.h"

namespace peep::tools::reports {
namespace {

using nlohmann::json;

// A large program has millions. These take about a megabyte.
constexpr size_t kMostFrames = 40'000;

class PageDataWriter {
 public:
  PageDataWriter(const Report& report, const View& view)
      : report_(report), view_(view), tree_(build_call_tree(report, view, Leaves::all)) {
    choose_frames();
  }

  json write(Grouping grouping, size_t limit) {
    const auto count = [](size_t most) { return most == kAllRows ? json() : json(most); };
    json data = {{"measure", view_.measure_name()},
                 {"total", report_.profiles[view_.profile]->total[view_.measure]},
                 {"frames", frames()},
                 {"omittedFrames", std::ranges::count(is_kept_, false)},
                 {"groupLimit", count(limit)},
                 {"partLimit", count(part_limit(limit))}};
    for (const Breakdown& breakdown : breakdowns_of(report_, view_, grouping))
      data["tables"].push_back(table(breakdown));
    data["names"] = std::move(names_);
    return data;
  }

 private:
  // A caller comes before its callees and is no narrower, so it is kept if any of them is.
  void choose_frames() {
    std::vector<int> by_width(tree_.nodes.size());
    std::iota(by_width.begin(), by_width.end(), 0);
    std::ranges::stable_sort(by_width, std::greater(), [&](int node) { return tree_.nodes[node].total; });
    is_kept_.resize(by_width.size());
    for (const int node : std::span(by_width).first(std::min(kMostFrames, by_width.size()))) is_kept_[node] = true;
    int last_frame = kRootFrame;
    for (size_t node = 0; node < tree_.nodes.size(); ++node) {
      frame_of_node_.push_back(is_kept_[node] ? ++last_frame : frame_of(tree_.nodes[node].parent));
    }
  }

  int frame_of(int node) const { return node == kNone ? kRootFrame : frame_of_node_[node]; }

  json frames() {
    json list = json::array();
    for (size_t i = 0; i < tree_.nodes.size(); ++i) {
      const CallTree::Node& node = tree_.nodes[i];
      if (is_kept_[i]) list.push_back({frame_of(node.parent), index_of(tree_.names[node.name]), node.role, node.total});
    }
    return list;
  }

  json table(const Breakdown& breakdown) {
    json groups = json::array();
    json parts = json::array();
    std::map<RowKey, int> part_indices;
    for (const Group& group : breakdown.groups()) {
      for (const Group::Part& part : group.parts) {
        part_indices[part.key] = parts.size();
        parts.push_back({groups.size(), indices_of(breakdown.part_cells(part.key))});
      }
      groups.push_back(indices_of(breakdown.group_cells(group.key)));
    }
    json measures = json::array();
    for (const size_t i : breakdown.measures()) measures.push_back(breakdown.heading(i));
    const Amounts& total = report_.profiles[view_.profile]->total;
    return {{"title", breakdown.title()},
            {"measures", measures},
            {"total", total[breakdown.measures()[0]]},
            {"groupHeadings", breakdown.group_headings()},
            {"partHeadings", breakdown.part_headings()},
            {"groups", std::move(groups)},
            {"parts", std::move(parts)},
            {"rows", table_rows(breakdown, part_indices)}};
  }

  json table_rows(const Breakdown& breakdown, const std::map<RowKey, int>& part_indices) const {
    std::map<std::pair<int, int>, Amounts> sums;  // By frame and part.
    const std::vector<Row>& rows = report_.profiles[view_.profile]->rows;
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::optional<RowKey> key = breakdown.part_of(rows[i]);
      if (!key) continue;
      const int node = tree_.node_of_row[i];
      const int part = part_indices.at(*key);
      add_to(sums[{frame_of(node), is_kept_[node] ? part : kNone}], rows[i].amounts);
      if (!is_kept_[node]) add_to(sums[{kNone, part}], rows[i].amounts);
    }
    const std::vector<size_t> measures = breakdown.measures();
    json list = json::array();
    for (const auto& [place, amounts] : sums) {
      json& row = list.emplace_back(json{place.first, place.second});
      for (const size_t i : measures) row.push_back(amounts[i]);
    }
    return list;
  }

  int index_of(const std::string& name) {
    const auto [entry, added] = name_indices_.try_emplace(name, names_.size());
    if (added) names_.push_back(stats::escape_for_terminal(name));
    return entry->second;
  }

  json indices_of(const Breakdown::Cells& cells) {
    json indices = json::array();
    for (const std::string& cell : cells) indices.push_back(index_of(cell));
    return indices;
  }

  static constexpr int kRootFrame = 0;

  const Report& report_;
  const View& view_;
  CallTree tree_;
  std::vector<bool> is_kept_;
  std::vector<int> frame_of_node_;  // Its own, or that of its nearest caller that is kept.
  json names_ = json::array();
  std::unordered_map<std::string, int> name_indices_;
};

}  // namespace

std::string page_data(const Report& report, const View& view, Grouping grouping, size_t limit) {
  std::string safe;
  for (const char c : PageDataWriter(report, view).write(grouping, limit).dump()) {
    if (c == '<') {
      safe += "\\u003c";
    } else {
      safe += c;
    }
  }
  return safe;
}

}  // namespace peep::tools::reports
