#include "tools/reports/show.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <stdexcept>

#include "stats/plumbing/text.h"
#include "tools/reports/call_tree.h"
#include "tools/reports/counters_view.h"
#include "tools/reports/html_page.h"
#include "tools/reports/pprof.h"
#include "tools/reports/profile_summary.h"

namespace peep::tools::reports {
namespace {

// None stands for the counters. Only a page shows more than the first.
std::vector<View> choose_views(const Report& report, const ShowRequest& request) {
  const std::string name = stats::escape_for_terminal(report.path);
  if (request.counters) return {};
  if (request.view) {
    if (report.has_measure(request.view->profile, request.view->measure)) return {*request.view};
    if (report.profiles[request.view->profile]) {
      throw std::runtime_error(
          fmt::format("{} has no count of {}, since an older Peep made it", name, request.view->measure_name()));
    }
    throw std::runtime_error(
        fmt::format("{0} has no {1} profile; make one with peep run --profile {1}", name, request.view->kind().name));
  }
  const bool needs_class = request.grouping == Grouping::class_name;
  std::vector<View> views;
  for (const View& view : kViews) {
    if (report.has_measure(view.profile, view.measure) && (view.kind().has_class || !needs_class)) {
      views.push_back(view);
    }
  }
  if (views.empty() && (needs_class || request.format == ShowFormat::folded || request.format == ShowFormat::pprof)) {
    throw std::runtime_error(fmt::format("{} has no profile{}; make one with peep run --profile alloc", name,
                                         needs_class ? " with classes" : ""));
  }
  return views;
}

bool is_same_file(const std::string& a, const std::string& b) {
  struct stat first {};
  struct stat second {};
  return stat(a.c_str(), &first) == 0 && stat(b.c_str(), &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

}  // namespace

void show_report(const ShowRequest& request) {
  const Report report = read_report(request.report_path);
  const std::vector<View> views = choose_views(report, request);
  if (is_same_file(request.report_path, request.output_path)) {
    throw std::runtime_error("cannot write " + stats::escape_for_terminal(request.output_path) + ": it is the report");
  }
  Output out(request.output_path, request.format == ShowFormat::pprof);
  if (request.format == ShowFormat::html) {
    write_html(out, report, views, request.grouping, request.limit);
  } else if (views.empty()) {
    out.write(request.format == ShowFormat::json ? counters_json(report) : to_plain_text(counters_tables(report)));
  } else if (request.format == ShowFormat::table) {
    out.write(to_plain_text(profile_tables(report, views[0], request.grouping, request.limit)));
  } else if (request.format == ShowFormat::json) {
    write_profile_json(out, report, views[0], request.grouping, request.limit);
  } else if (request.format == ShowFormat::folded) {
    write_folded(out, build_call_tree(report, views[0], Leaves::one));
  } else {
    write_pprof(out, report, views[0]);
  }
  out.close();
}

}  // namespace peep::tools::reports
