#include "tools/reports/html_page.h"

#include <fmt/format.h>

#include "tools/reports/counters_view.h"
#include "tools/reports/page/files.h"
#include "tools/reports/page_data.h"
#include "tools/reports/profile_summary.h"

namespace peep::tools::reports {
namespace {

constexpr std::string_view kPageStart = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Peep: {0}</title>
<style>
{1}</style>
<header><h1>Peep: {0}</h1>
)html";

// Shown by the script, which alone can search.
constexpr std::string_view kSearchBox =
    R"(<input type="search" placeholder="Search frames" aria-label="Search frames" autocomplete="off" hidden>)";

void write_links(Output& out, const std::vector<View>& views) {
  out.write("<nav>\n");
  for (const View& view : views) out.write(fmt::format("<a href=\"#{0}\">{0}</a>\n", view.name));
  out.write("<a href=\"#counters\">counters</a>\n</nav>\n");
}

// The script replaces the tables with its own, so they stay where a viewer allows no scripts.
void write_view(Output& out, const Report& report, const View& view, Grouping grouping, size_t limit) {
  if (grouping == Grouping::class_name && !view.kind().has_class) grouping = Grouping::method;
  const int64_t total = report.profiles[view.profile]->total[view.measure];
  out.write(fmt::format("<section id=\"{}\"><h2>{} {}</h2>\n<div class=\"view\">\n", view.name,
                        in_digit_groups(std::to_string(total)), view.measure_name()));
  out.write("<noscript><p>The flame graph needs JavaScript.</p></noscript>\n");
  for (const Table& table : profile_tables(report, view, grouping, limit)) out.write(to_html(table));
  out.write("<script type=\"application/json\">" + page_data(report, view, grouping, limit) + "</script>\n");
  out.write("</div></section>\n");
}

}  // namespace

void write_html(Output& out, const Report& report, const std::vector<View>& views, Grouping grouping, size_t limit) {
  out.write(fmt::format(kPageStart, escape_html(report.path.substr(report.path.rfind('/') + 1)), kPageStyle));
  if (!views.empty()) {
    write_links(out, views);
    out.write(kSearchBox);
  }
  out.write("</header>\n");
  for (const View& view : views) write_view(out, report, view, grouping, limit);
  out.write("<section id=\"counters\"><h2>The whole run</h2>\n");
  for (const Table& table : counters_tables(report)) out.write(to_html(table));
  out.write("</section>\n");
  if (!views.empty()) out.write(fmt::format("<script type=\"module\">{}</script>\n", kPageScript));
  out.write("</html>\n");
}

}  // namespace peep::tools::reports
