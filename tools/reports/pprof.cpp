#include "tools/reports/pprof.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <protozero/pbf_writer.hpp>
#include <unordered_map>

#include "stats/plumbing/text.h"
#include "tools/reports/breakdown.h"

namespace peep::tools::reports {
namespace {

using protozero::pbf_writer;

// The field numbers of profile.proto.
namespace field {
namespace profile {
enum { sample_type = 1, sample, mapping, location, function, string_table, default_sample_type = 14 };
}
namespace value_type {
enum { type = 1, unit };
}
namespace sample {
enum { location_id = 1, value, label };
}
namespace label {
enum { key = 1, str };
}
namespace mapping {
enum { id = 1, filename = 5, has_functions = 7, has_filenames, has_line_numbers };
}
namespace location {
enum { id = 1, mapping_id, line = 4 };
}
namespace line {
enum { function_id = 1, line };
}
namespace function {
enum { id = 1, name, system_name, filename };
}
}  // namespace field

// Fields of a message may come in any order, so each goes out as soon as it is made.
class PprofWriter {
 public:
  PprofWriter(Output& out, const Report& report, const View& view) : out_(out), report_(report), view_(view) {}

  void write() {
    string_index("");  // The format reserves index 0 for it.
    for (const Measure& measure : report_.measures_of(view_.profile)) {
      write_message(field::profile::sample_type, [&](pbf_writer& type) {
        type.add_int64(field::value_type::type, string_index(std::string(measure.name)));
        type.add_int64(field::value_type::unit, string_index(std::string(measure.unit)));
      });
    }
    write_mapping();
    for (const Stack& stack : report_.stacks) caller_locations_.push_back(location_id({stack.method, kNone}));
    for (const Row& row : report_.profiles[view_.profile]->rows) write_sample(row);
    std::string bytes;
    pbf_writer(bytes).add_int64(field::profile::default_sample_type, string_index(std::string(view_.measure_name())));
    out_.write(bytes);
  }

 private:
  static constexpr uint64_t kMappingId = 1;

  template <class Fill>
  void write_message(protozero::pbf_tag_type tag, Fill fill) {
    std::string bytes;
    {
      pbf_writer profile(bytes);
      pbf_writer message(profile, tag);
      fill(message);
    }
    out_.write(bytes);
  }

  int64_t string_index(const std::string& text) {
    const auto [entry, added] = strings_.try_emplace(text, strings_.size());
    if (added) {
      std::string bytes;
      pbf_writer(bytes).add_string(field::profile::string_table, stats::escape_for_terminal(text));
      out_.write(bytes);
    }
    return entry->second;
  }

  // It tells pprof that there is no binary to look for.
  void write_mapping() {
    write_message(field::profile::mapping, [&](pbf_writer& mapping) {
      mapping.add_uint64(field::mapping::id, kMappingId);
      mapping.add_int64(field::mapping::filename, string_index("peep"));
      for (const auto flag :
           {field::mapping::has_functions, field::mapping::has_filenames, field::mapping::has_line_numbers}) {
        mapping.add_bool(flag, true);
      }
    });
  }

  // A function has one file, so a method with lines in two files is two functions of one name.
  uint64_t function_id(Site site) {
    site.line = kNone;
    const auto [entry, added] = functions_.try_emplace(site, functions_.size() + 1);
    const uint64_t id = entry->second;
    if (!added) return id;
    Method method = site.method == kNone ? Method{"", std::string(kOutOfFocus), "", ""} : report_.methods[site.method];
    if (site.method != kNone) method.file = report_.file_of(site);
    write_message(field::profile::function, [&](pbf_writer& function) {
      function.add_uint64(field::function::id, id);
      function.add_int64(field::function::name, string_index(method.full_name()));
      function.add_int64(field::function::system_name, string_index(method.full_name() + method.descriptor));
      function.add_int64(field::function::filename, string_index(source_path(method)));
    });
    return id;
  }

  // With its package's folders, as `pprof -source_path=src/main/java` needs it.
  static std::string source_path(const Method& method) {
    if (method.file.empty()) return "";
    std::string folder = method.class_name.substr(0, method.class_name.rfind('.') + 1);
    std::ranges::replace(folder, '.', '/');
    return folder + method.file;
  }

  uint64_t location_id(Site site) {
    const auto [entry, added] = locations_.try_emplace(site, locations_.size() + 1);
    const uint64_t id = entry->second;
    if (!added) return id;
    write_message(field::profile::location, [&](pbf_writer& location) {
      location.add_uint64(field::location::id, id);
      location.add_uint64(field::location::mapping_id, kMappingId);
      pbf_writer line(location, field::location::line);
      line.add_uint64(field::line::function_id, function_id(site));
      if (site.line != kNone) line.add_int64(field::line::line, site.line);
    });
    return id;
  }

  // The class is a label and not a frame, so that pprof's flat costs and listings fall on the user's lines.
  void write_sample(const Row& row) {
    const bool via_is_frame = !view_.kind().has_class;
    std::vector<uint64_t> path;  // The innermost first.
    if (via_is_frame && row.via != kNone) path.push_back(location_id({row.via, kNone}));
    path.push_back(location_id(report_.site_of(row)));
    for (int stack = row.stack; stack != kNone && (stack = report_.stacks[stack].parent) != kNone;) {
      path.push_back(caller_locations_[stack]);
    }
    write_message(field::profile::sample, [&](pbf_writer& sample) {
      sample.add_packed_uint64(field::sample::location_id, path.begin(), path.end());
      sample.add_packed_int64(field::sample::value, row.amounts.begin(),
                              row.amounts.begin() + report_.measures_of(view_.profile).size());
      add_label(sample, "class", report_.name(row.class_name));
      add_label(sample, "via", via_is_frame ? "" : report_.method_name(row.via));
      add_label(sample, "linkage", row.linkage ? "true" : "");
      add_label(sample, "kind", report_.name(row.lock_kind));
      add_label(sample, "waiter", report_.name(row.waiter));
      add_label(sample, "holder", report_.name(row.holder));
      add_label(sample, view_.profile == kThrows ? "catch" : "holder_site", report_.method_name(row.other_site.method));
      add_label(sample, "holder_callers", fmt::format("{}", fmt::join(callers_in(report_, row.holder_stack), " < ")));
    });
  }

  void add_label(pbf_writer& sample, const char* key, const std::string& value) {
    if (value.empty()) return;
    pbf_writer label(sample, field::sample::label);
    label.add_int64(field::label::key, string_index(key));
    label.add_int64(field::label::str, string_index(value));
  }

  Output& out_;
  const Report& report_;
  const View& view_;
  std::unordered_map<std::string, int64_t> strings_;
  std::map<Site, uint64_t> functions_;
  std::map<Site, uint64_t> locations_;
  std::vector<uint64_t> caller_locations_;  // By stack. A report has no lines for callers.
};

}  // namespace

void write_pprof(Output& out, const Report& report, const View& view) { PprofWriter(out, report, view).write(); }

}  // namespace peep::tools::reports
