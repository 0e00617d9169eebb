#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <tuple>
#include <unordered_map>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "tools/reports/report.h"

namespace peep::tools::reports {
namespace {

using nlohmann::json;

constexpr int64_t kNewestFormat = 1;

// Something in well-formed JSON that breaks the report's format.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void expect(bool holds, std::string_view name, std::string_view kind) {
  if (!holds) throw Fault(fmt::format("{} is not {}", name, kind));
}

// Null counts as absent.
const json* find_member(const json& object, std::string_view name) {
  const auto found = object.find(name);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

const json& member(const json& object, std::string_view name) {
  const json* value = find_member(object, name);
  if (value == nullptr) throw Fault(fmt::format("{} is missing", name));
  return *value;
}

const json* find_object(const json& object, std::string_view name) {
  const json* value = find_member(object, name);
  expect(value == nullptr || value->is_object(), name, "an object");
  return value;
}

const json* find_list(const json& object, std::string_view name) {
  const json* value = find_member(object, name);
  expect(value == nullptr || value->is_array(), name, "a list");
  return value;
}

int64_t to_integer(const json& value, std::string_view name, int64_t least, int64_t most = INT64_MAX) {
  expect(value.is_number_integer(), name, "a whole number");
  const auto number = value.get<int64_t>();
  if ((value.is_number_unsigned() && number < 0) || number < least || number > most) {
    throw Fault(fmt::format("{} {} is out of range", name, value.dump()));
  }
  return number;
}

int optional_index(const json& object, std::string_view name) {
  const json* value = find_member(object, name);
  return value == nullptr ? kNone : to_integer(*value, name, kNone, INT_MAX);
}

const std::string& to_text(const json& value, std::string_view name) {
  expect(value.is_string(), name, "a string");
  return value.get_ref<const std::string&>();
}

std::string optional_text(const json& object, std::string_view name) {
  const json* value = find_member(object, name);
  return value == nullptr ? "" : to_text(*value, name);
}

std::string optional_digits(const json& object, std::string_view name) {
  const json* value = find_member(object, name);
  expect(value == nullptr || value->is_number_integer(), name, "a whole number");
  return value == nullptr ? "" : value->dump();
}

bool optional_flag(const json& object, std::string_view name) {
  const json* value = find_member(object, name);
  expect(value == nullptr || value->is_boolean(), name, "true or false");
  return value != nullptr && value->get<bool>();
}

std::vector<std::string> optional_texts(const json& object, std::string_view name) {
  std::vector<std::string> texts;
  if (const json* list = find_list(object, name)) {
    for (const json& item : *list) texts.push_back(to_text(item, name));
  }
  return texts;
}

// Returns the count, having added it to `total`.
int64_t add_count(int64_t& total, const json& value, std::string_view name) {
  const int64_t count = to_integer(value, name, 0);
  if (__builtin_add_overflow(total, count, &total)) throw Fault(fmt::format("the total of {} passes 63 bits", name));
  return count;
}

void add_region_counts(Region::Counts& counts, const json* object) {
  for (size_t i = 0; object != nullptr && i < counts.size(); ++i) {
    if (const json* value = find_member(*object, kRegionCounts[i])) {
      add_count(counts[i] ? *counts[i] : counts[i].emplace(), *value, kRegionCounts[i]);
    }
  }
}

// The member of a report's row that holds the measure, or nothing if the row cannot have any of it.
std::string_view stored_name(const Measure& measure, const Row& row) {
  if (!measure.name.ends_with("calls")) return measure.name;
  const bool is_own_code = is_own_work(row) && row.via == kNone;
  return is_own_code == (measure.name == "calls") ? "calls" : "";
}

Run to_run(const json& run) {
  return {.peep = optional_text(run, "peep"),
          .jdk = optional_text(run, "jdk"),
          .seed = optional_digits(run, "seed"),
          .intrinsics = optional_digits(run, "intrinsics"),
          .linkage = optional_digits(run, "linkage"),
          .command = optional_text(run, "command"),
          .only = optional_texts(run, "only"),
          .skip = optional_texts(run, "skip"),
          .agents = optional_texts(run, "agents"),
          .agent_options = optional_texts(run, "agent_options"),
          .outside = optional_texts(run, "outside"),
          .disturbed = optional_texts(run, "disturbed"),
          .truncated = optional_flag(run, "truncated"),
          .incomplete = optional_flag(run, "incomplete"),
          .running = optional_flag(run, "running")};
}

// Takes each item of the long lists as the parser finishes it, so that a large report is never a tree in memory.
class ReportBuilder {
 public:
  // The parser's callback. Returns whether the parser should keep the value.
  bool on_event(int depth, json::parse_event_t event, const json& value) {
    using Event = json::parse_event_t;
    if (depth == 0) {
      is_object_ |= event == Event::object_start;
      return true;
    }
    if (event == Event::key) return on_key(depth, value.get_ref<const std::string&>());
    if (event == Event::object_start || event == Event::array_start || depth != item_depth_) return true;
    // A fault waits until the format is known, because a newer format may have other shapes.
    try {
      if (fault_.empty()) take_item(value);
    } catch (const Fault& fault) {
      fault_ = fmt::format("{}[{}]: {}", list_, item_count_, fault.what());
    }
    ++item_count_;
    return false;
  }

  bool began_with_object() const { return is_object_; }

  // `rest` is what the parser kept.
  Report finish(const json& rest) {
    if (!fault_.empty()) throw Fault(fault_);
    for (const char* list : {"regions", "methods", "stacks"}) find_list(rest, list);
    const json& counters = member(rest, "counters");
    expect(counters.is_object(), "counters", "an object");
    for (size_t tag = 0; tag < stats::kTagCount; ++tag) {
      const std::string_view name = stats::kCounters[tag].name;
      // The range leaves room to subtract one from another.
      if (const json* value = find_member(counters, name)) {
        report_.counters[tag] = to_integer(*value, name, INT64_MIN / 2, INT64_MAX / 2);
      }
    }
    if (const json* run = find_object(rest, "run")) report_.run = to_run(*run);
    if (const json* profiles = find_object(rest, "profiles")) {
      for (size_t id = 0; id < kProfileKinds.size(); ++id) {
        if (find_list(*profiles, kProfileKinds[id].name) && !report_.profiles[id]) report_.profiles[id].emplace();
      }
    }
    resolve_indices();
    return std::move(report_);
  }

 private:
  bool on_key(int depth, const std::string& key) {
    if (depth == 1) {
      section_ = key;
      const bool is_list = key == "regions" || key == "methods" || key == "stacks";
      start_list(key, is_list ? 2 : kNone);
      return is_list || key == "format" || key == "counters" || key == "run" || key == "profiles";
    }
    if (depth != 2 || section_ != "profiles") return true;
    profile_ = std::ranges::find(kProfileKinds, key, &ProfileKind::name) - kProfileKinds.begin();
    const bool known = profile_ < kProfileKinds.size();
    start_list("profiles." + key, known ? 3 : kNone);
    return known;
  }

  void start_list(const std::string& name, int item_depth) {
    list_ = name;
    item_depth_ = item_depth;
    item_count_ = 0;
  }

  void take_item(const json& item) {
    if (section_ == "stacks") return take_stack(item);
    expect(item.is_object(), "it", "an object");
    if (section_ == "profiles") return take_row(item);
    if (section_ == "regions") return take_region(item);
    report_.methods.push_back({to_text(member(item, "class"), "class"), to_text(member(item, "name"), "name"),
                               optional_text(item, "descriptor"), optional_text(item, "file")});
  }

  void take_stack(const json& pair) {
    expect(pair.is_array() && pair.size() >= 2, "it", "a parent and a method");
    const int parent = to_integer(pair[0], "parent", kNone, std::ssize(report_.stacks) - 1);
    report_.stacks.push_back({parent, static_cast<int>(to_integer(pair[1], "method", 0, INT_MAX))});
  }

  void take_region(const json& item) {
    Region& region = report_.regions[to_text(member(item, "name"), "name")];
    add_count(region.entries, member(item, "entries"), "entries");
    expect(member(item, "counts").is_object(), "counts", "an object");
    add_region_counts(region.counts, find_object(item, "counts"));
    add_region_counts(region.linkage, find_object(item, "linkage"));
  }

  void take_row(const json& item) {
    const ProfileKind& kind = kProfileKinds[profile_];
    std::optional<Profile>& profile = report_.profiles[profile_];
    if (!profile) profile.emplace();
    Row row;
    row.stack = to_integer(member(item, "stack"), "stack", kNone, INT_MAX);
    row.line = optional_index(item, "line");
    row.other_file = intern(find_member(item, "file"), "file");
    row.via = optional_index(item, "via");
    row.linkage = optional_flag(item, "linkage");
    if (kind.has_class) row.class_name = intern(&member(item, "class"), "class");
    if (profile_ == kThrows) row.other_site = to_site(find_object(item, "catch"));
    if (profile_ == kLocks) {
      const json* holder_site = find_object(item, "holder_site");
      row.other_site = to_site(holder_site);
      if (holder_site != nullptr) row.holder_stack = optional_index(*holder_site, "stack");
      row.lock_kind = intern(find_member(item, "kind"), "kind");
      row.waiter = intern(find_member(item, "waiter"), "waiter");
      row.holder = intern(find_member(item, "holder"), "holder");
    }
    for (size_t i = 0; i < kind.measures.size(); ++i) {
      const std::string_view name = stored_name(kind.measures[i], row);
      if (name.empty()) continue;
      if (kind.measures[i].optional) {
        // The first row speaks for all.
        const bool is_absent = find_member(item, name) == nullptr;
        if (profile->rows.empty()) profile->lacks_optional_measure = is_absent;
        if (profile->lacks_optional_measure && !is_absent) throw Fault(fmt::format("earlier rows have no {}", name));
        if (profile->lacks_optional_measure) continue;
      }
      // To take a missing count for 0 would let a regression through.
      if (const json* value = kind.measures[i].judged ? &member(item, name) : find_member(item, name)) {
        row.amounts[i] = add_count(profile->total[i], *value, name);
      }
    }
    profile->rows.push_back(row);
  }

  Site to_site(const json* site) {
    if (site == nullptr) return {};
    return {optional_index(*site, "method"), optional_index(*site, "line"), intern(find_member(*site, "file"), "file")};
  }

  int intern(const json* text, std::string_view name) {
    if (text == nullptr) return kNone;
    const auto [entry, added] = name_indices_.try_emplace(to_text(*text, name), report_.names.size());
    if (added) report_.names.push_back(entry->first);
    return entry->second;
  }

  // Checks the indices, now that every list is known, and redirects those of repeated methods.
  void resolve_indices() {
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, int> seen;
    std::vector<int> first_equal;
    for (const Method& method : report_.methods) {
      first_equal.push_back(
          seen.try_emplace({method.class_name, method.name, method.descriptor}, first_equal.size()).first->second);
    }
    const auto check = [&](int index, std::string_view name, size_t count) {
      if (index >= static_cast<int64_t>(count)) {
        throw Fault(fmt::format("{}[{}]: {} {} is out of range", list_, item_count_, name, index));
      }
    };
    const auto resolve = [&](int& method, std::string_view name) {
      check(method, name, first_equal.size());
      if (method != kNone) method = first_equal[method];
    };
    start_list("stacks", kNone);
    for (Stack& stack : report_.stacks) {
      resolve(stack.method, "method");
      ++item_count_;
    }
    for (size_t id = 0; id < kProfileKinds.size(); ++id) {
      if (!report_.profiles[id]) continue;
      start_list(fmt::format("profiles.{}", kProfileKinds[id].name), kNone);
      for (Row& row : report_.profiles[id]->rows) {
        check(row.stack, "stack", report_.stacks.size());
        check(row.holder_stack, "the holder's stack", report_.stacks.size());
        resolve(row.via, "via");
        resolve(row.other_site.method, "method");
        ++item_count_;
      }
    }
  }

  Report report_;
  std::unordered_map<std::string, int> name_indices_;
  bool is_object_ = false;
  std::string fault_;
  // Where the parser is.
  std::string section_;
  size_t profile_ = 0;
  std::string list_;
  int item_depth_ = kNone;
  size_t item_count_ = 0;
};

std::string describe_bad_json(const json::exception& error, bool began_with_object, bool at_end) {
  const std::string_view what = error.what();
  if (began_with_object && at_end) return "is cut short: the file ends before the report does";
  if (began_with_object) return "is damaged: " + stats::escape_for_terminal(what.substr(what.find("] ") + 2, 160));
  // The parser's words for this depend on its version.
  for (const std::string_view words : {"unexpected end of input; expected '['", "parse an empty input"}) {
    if (at_end && what.find(words) != std::string_view::npos) return "is empty";
  }
  return "is not a Peep report: it is not JSON in UTF-8";
}

// Takes the file over. It is null if it could not be opened.
Report read_from(FILE* opened, const std::string& path) {
  const std::string name = stats::escape_for_terminal(path);
  const auto close = [](FILE* file) { std::fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> file(opened);
  if (!file) stats::throw_errno("cannot read " + name);
  ReportBuilder builder;
  try {
    const json rest = json::parse(file.get(), std::bind_front(&ReportBuilder::on_event, &builder));
    const json* format = find_member(rest, "format");
    if (format == nullptr || !format->is_number_unsigned() || *format == 0) {
      throw std::runtime_error(name + " is not a Peep report: it has no \"format\" number");
    }
    if (format->get<uint64_t>() > kNewestFormat) {
      throw std::runtime_error(fmt::format("{} is newer than this peep: it has format {}, and this peep reads up to {}",
                                           name, format->dump(), kNewestFormat));
    }
    Report report = builder.finish(rest);
    report.path = path;
    return report;
  } catch (const json::exception& error) {
    if (std::ferror(file.get()) != 0) stats::throw_errno("cannot read " + name);
    throw std::runtime_error(name + " " +
                             describe_bad_json(error, builder.began_with_object(), std::feof(file.get()) != 0));
  } catch (const Fault& fault) {
    throw std::runtime_error(name + " is damaged: " + fault.what());
  }
}

}  // namespace

Report read_report(const std::string& path) { return read_from(std::fopen(path.c_str(), "re"), path); }

Report parse_report(std::string text, const std::string& name) {
  return read_from(fmemopen(text.data(), text.size(), "r"), name);
}

}  // namespace peep::tools::reports
