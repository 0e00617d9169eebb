#include "tools/reports/html_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "tools/reports/call_tree.h"
#include "tools/reports/counters_view.h"
#include "tools/reports/profile_summary.h"

namespace peep::tools::reports {
namespace {

// A browser lays out this many without a pause.
constexpr size_t kMostFrames = 5000;

constexpr std::string_view kPageHead = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<style>
:root {
  color-scheme: light dark; scroll-padding-top: 4em;
  --page: #fff; --ink: #1d2126; --faint: #5b6470; --rule: #dde1e6;
  --monitored: #f6c48a; --unmonitored: #d5d9df; --class: #a9d3ee; --match: #e9a0ea;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #16191d; --ink: #e8eaed; --faint: #9aa3af; --rule: #30353c;
    --monitored: #83501a; --unmonitored: #434a54; --class: #1f5878; --match: #8f2f93;
  }
}
body { margin: 0 1.5em 3em; background: var(--page); color: var(--ink); font: 14px/1.4 system-ui, sans-serif; }
header {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .5em 1.2em; align-items: baseline;
  padding: .7em 0; background: var(--page); border-bottom: 1px solid var(--rule);
}
h1 { margin: 0; font-size: 1.15em; overflow-wrap: anywhere; }
h3 { margin: 1.2em 0 .3em; font-size: 1em; }
a { color: inherit; }
input { margin-left: auto; padding: .25em .5em; width: 18em; font: inherit; }
p { margin: .4em 0; color: var(--faint); }
p span { padding: 0 .5em; color: var(--ink); }
output { color: var(--ink); font-weight: 600; }
.scroll { overflow: auto; }
table { border-collapse: collapse; font: 12px/1.5 ui-monospace, monospace; white-space: pre; }
th, td { padding: .1em 1.2em .1em 0; text-align: left; border-bottom: 1px solid var(--rule); }
th { color: var(--faint); }
.number { text-align: right; }
.flame { --from: 0; --to: 1; position: relative; height: calc(var(--rows) * 20px); max-height: 70vh; overflow: auto; }
.flame div {
  position: absolute; top: calc(var(--row) * 20px); height: 19px; overflow: hidden; white-space: pre;
  left: calc(clamp(0, (var(--a) - var(--from)) / (var(--to) - var(--from)), 1) * 100%);
  right: calc(clamp(0, (var(--to) - var(--b)) / (var(--to) - var(--from)), 1) * 100%);
  box-shadow: inset -1px 0 var(--page); text-indent: 4px; font: 12px/19px ui-monospace, monospace; cursor: pointer;
}
.flame div:hover { text-decoration: underline; }
.monitored { background: var(--monitored); }
.unmonitored { background: var(--unmonitored); }
.class { background: var(--class); }
.flame .match { background: var(--match); }
</style>
)html";

// Frames are in depth-first order, so one that starts before the end of the last match lies under it.
constexpr std::string_view kPageScript = R"html(<script>
const flames = document.querySelectorAll('.flame');
const edge = (frame, name) => frame.style.getPropertyValue(name);
function zoom(flame, frame) {
  flame.style.setProperty('--from', edge(frame, '--a'));
  flame.style.setProperty('--to', edge(frame, '--b'));
}
function search(text) {
  for (const flame of flames) {
    let share = 0, end = 0;
    for (const frame of [...flame.children].slice(1)) {
      const matches = text !== '' && frame.title.split('\n')[0].toLowerCase().includes(text.toLowerCase());
      if (frame.classList.toggle('match', matches) && +edge(frame, '--a') >= end) {
        end = +edge(frame, '--b');
        share += end - edge(frame, '--a');
      }
    }
    flame.parentNode.querySelector('output').value = text && `${(share * 100).toFixed(1)}% matches.`;
  }
}
for (const flame of flames) flame.onclick = event => event.target === flame || zoom(flame, event.target);
onkeydown = event => event.key === 'Escape' && flames.forEach(flame => zoom(flame, flame.firstElementChild));
oninput = event => search(event.target.value);
</script>
)html";

// Frames up to this total are left out. A frame is never wider than its caller, so none is left without one.
int64_t widest_omitted(const CallTree& tree) {
  if (tree.nodes.size() <= kMostFrames) return 0;
  std::vector<int64_t> totals;
  totals.reserve(tree.nodes.size());
  for (const CallTree::Node& node : tree.nodes) totals.push_back(node.total);
  std::nth_element(totals.begin(), totals.begin() + kMostFrames, totals.end(), std::greater());
  return totals[kMostFrames];
}

const char* style_of(CallTree::Role role) {
  if (role == CallTree::Role::class_name) return "class";
  return role == CallTree::Role::monitored ? "monitored" : "unmonitored";
}

// A narrow frame has room for a few letters, which should not be its package's.
std::string_view without_package(std::string_view name, bool is_method) {
  size_t dot = name.rfind('.');
  if (is_method && dot != std::string_view::npos) dot = name.substr(0, dot).rfind('.');
  return name == "..." ? name : name.substr(dot + 1);
}

// The frames are siblings, each placed by its own numbers: a browser's parser nests only 512 elements deep.
void write_flame_graph(Output& out, const CallTree& tree, std::string_view measure, int64_t total) {
  std::string frames;
  int rows = 0;
  const auto add_frame = [&](std::string_view name, CallTree::Role role, int row, int64_t start, int64_t width) {
    const auto fraction = [&](int64_t part) { return static_cast<double>(part) / static_cast<double>(total); };
    frames += fmt::format(R"(<div class="{}" style="--row:{};--a:{:.9f};--b:{:.9f}")", style_of(role), row,
                          fraction(start), fraction(start + width));
    frames +=
        fmt::format(" title=\"{}&#10;{} {}, {}\">{}</div>\n", escape_html(name), width, measure, share_of(width, total),
                    escape_html(without_package(name, role != CallTree::Role::class_name)));
    rows = std::max(rows, row + 1);
  };
  add_frame("all", CallTree::Role::unmonitored, 0, 0, total);
  const int64_t omitted = widest_omitted(tree);
  std::vector<int64_t> next_start = {0};  // By depth.
  for (const CallTree::Node& node : tree.nodes) {
    next_start.resize(node.depth + 1);
    const int64_t start = std::exchange(next_start.back(), next_start.back() + node.total);
    next_start.push_back(start);
    if (node.total > omitted) add_frame(tree.names[node.name], node.role, node.depth + 1, start, node.total);
  }
  out.write(R"(<p><span class="monitored">monitored</span> <span class="unmonitored">unmonitored</span> )"
            R"(<span class="class">class</span> Click a frame to zoom in; click “all” or press Escape to zoom out. )");
  if (omitted > 0) out.write(fmt::format("Frames of up to {} {} are not drawn or searched. ", omitted, measure));
  out.write(fmt::format("<output></output></p>\n<div class=\"flame\" style=\"--rows:{}\">\n{}</div>\n", rows, frames));
}

}  // namespace

void write_html(Output& out, const Report& report, const std::vector<View>& views, Grouping grouping, size_t limit) {
  out.write(kPageHead);
  const std::string file_name = report.path.substr(report.path.rfind('/') + 1);
  out.write(fmt::format("<title>Peep: {0}</title>\n<header><h1>Peep: {0}</h1>\n", escape_html(file_name)));
  for (const View& view : views) out.write(fmt::format("<a href=\"#{0}\">{0}</a>\n", view.name));
  if (!views.empty()) {
    out.write("<a href=\"#counters\">counters</a>\n");
    out.write(R"(<input type="search" placeholder="Search frames" aria-label="Search frames">)");
  }
  out.write("</header>\n");
  for (const View& view : views) {
    const int64_t total = report.profiles[view.profile]->total[view.measure];
    out.write(fmt::format("<section id=\"{}\"><h2>{} {}</h2>\n", view.name, total, view.measure_name()));
    if (total > 0) write_flame_graph(out, build_call_tree(report, view), view.measure_name(), total);
    const Grouping possible = grouping == Grouping::class_name && !view.kind().has_class ? Grouping::method : grouping;
    for (const Table& table : profile_tables(report, view, possible, limit)) out.write(to_html(table));
    out.write("</section>\n");
  }
  out.write("<section id=\"counters\"><h2>The whole run</h2>\n");
  for (const Table& table : counters_tables(report)) out.write(to_html(table));
  out.write("</section>\n");
  out.write(kPageScript);
  out.write("</html>\n");
}

}  // namespace peep::tools::reports
