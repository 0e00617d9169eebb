#include "vm/instruments/profiles/focus.h"

#include <fnmatch.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <stdexcept>

#include "stats/control/memory_command.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/origin.h"

namespace peep::vm {
namespace {

using EntryKind = FocusEntry::Kind;

constexpr size_t kMaxFocusEntries = 1000;
constexpr size_t kMaxClassesMeant = 3;
// As an origin's pattern: every module of the JDK, what it generates, and Peep's API.
constexpr std::string_view kWholeJdk = "jdk";

struct Focus {
  std::vector<FocusEntry> entries = {{EntryKind::origin, std::string(kWholeJdk), false}};
};

bool matches_glob(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
}

// As source code spells it.
std::string with_dots_for_nesting(std::string name) {
  std::ranges::replace(name, '$', '.');
  return name;
}

// A name also covers what is nested in it: a package's subpackages, and a class's inner classes.
bool matches_class(const std::string& pattern, const std::string& name) {
  const auto is_same = [](char wanted, char found) { return wanted == found || (wanted == '.' && found == '$'); };
  const auto [pattern_rest, name_rest] = std::ranges::mismatch(pattern, name, is_same);
  return matches_glob(pattern, name) ||
         (pattern_rest == pattern.end() && (name_rest == name.end() || is_same('.', *name_rest)));
}

enum class Verdict : uint8_t { excluded, not_excluded, chosen };

// If the kind has any entry that includes, only those count.
template <class Matches>
Verdict verdict_of(EntryKind kind, Matches matches) {
  bool has_choices = false, is_chosen = false, is_excluded = false;
  for (FocusEntry& entry : lasting<Focus>().entries) {
    if (entry.kind != kind) continue;
    has_choices |= entry.includes;
    if (!matches(entry.pattern)) continue;
    entry.has_matched = true;
    (entry.includes ? is_chosen : is_excluded) = true;
  }
  if (has_choices) return is_chosen ? Verdict::chosen : Verdict::excluded;
  return is_excluded ? Verdict::excluded : Verdict::not_excluded;
}

bool erase_focus_entry(EntryKind kind, std::string_view pattern) {
  return std::erase_if(lasting<Focus>().entries,
                       [&](const FocusEntry& entry) { return entry.kind == kind && entry.pattern == pattern; }) != 0;
}

}  // namespace

bool FocusEntry::matches(const std::string& class_name, const Origin& origin) const {
  if (kind == Kind::class_) return matches_class(pattern, class_name);
  return pattern == kWholeJdk ? origin.maker != Origin::Maker::user : matches_glob(pattern, origin.name);
}

FocusEntry entry_from_option(std::string_view pattern, bool includes) {
  constexpr std::string_view kOriginPrefix = "library:";
  pattern.remove_prefix(std::min(pattern.find_first_not_of(' '), pattern.size()));
  pattern = pattern.substr(0, pattern.find_last_not_of(' ') + 1);
  if (pattern.starts_with(kOriginPrefix)) {
    return {EntryKind::origin, std::string(pattern.substr(kOriginPrefix.size())), includes};
  }
  if (pattern.ends_with(".jar") || pattern == kWholeJdk) {
    return {EntryKind::origin, std::string(pattern.substr(pattern.rfind('/') + 1)), includes};
  }
  return {EntryKind::class_, dotted(pattern), includes};
}

void add_focus_entry(FocusEntry entry) {
  if (entry.pattern.empty()) throw std::runtime_error("a pattern of the monitoring lists is empty");
  if (entry.kind == EntryKind::area) stats::area_named(entry.pattern);  // which refuses any other
  erase_focus_entry(entry.kind, entry.pattern);
  if (focus_entries().size() == kMaxFocusEntries) {
    throw std::runtime_error("the monitoring lists hold at most " + std::to_string(kMaxFocusEntries) + " entries");
  }
  lasting<Focus>().entries.push_back(std::move(entry));
}

void delete_focus_entry(EntryKind kind, std::string_view pattern) {
  if (!erase_focus_entry(kind, pattern))
    throw std::runtime_error("the lists have no entry '" + std::string(pattern) + "'");
}

const std::vector<FocusEntry>& focus_entries() { return lasting<Focus>().entries; }

std::vector<FocusEntry> unmatched_focus_entries() {
  const auto is_unmatched = [](const FocusEntry& entry) {
    return !entry.has_matched && entry.kind != EntryKind::area &&
           !(entry.kind == EntryKind::origin && entry.pattern == kWholeJdk);
  };
  if (std::ranges::any_of(focus_entries(), is_unmatched)) for_each_class([](const Class& cls) { is_in_focus(cls); });
  std::vector<FocusEntry> unmatched;
  std::ranges::copy_if(focus_entries(), std::back_inserter(unmatched), is_unmatched);
  return unmatched;
}

std::vector<std::string> classes_meant_by(const std::string& pattern) {
  const std::string whole = "." + with_dots_for_nesting(dotted(pattern.substr(0, pattern.find('('))));
  const std::string owner = whole.substr(0, whole.rfind('.'));
  std::set<std::string> named, owners;
  for_each_class([&](const Class& cls) {
    if (cls.origin == nullptr || cls.is_hidden || cls.is_array()) return;
    const std::string name = "." + with_dots_for_nesting(cls.java_name());
    if (name.ends_with(whole)) named.insert(cls.java_name());
    if (!owner.empty() && name.ends_with(owner)) owners.insert(cls.java_name());
  });
  const std::set<std::string>& best = named.empty() ? owners : named;
  return {best.begin(), std::ranges::next(best.begin(), kMaxClassesMeant, best.end())};
}

bool is_in_focus(const Class& cls) {
  return cls.origin != nullptr && !cls.is_hidden && is_in_focus(cls.java_name(), *cls.origin);
}

bool is_in_focus(const std::string& class_name, const Origin& origin) {
  const Verdict by_class =
      verdict_of(EntryKind::class_, [&](const std::string& pattern) { return matches_class(pattern, class_name); });
  const Verdict by_origin = verdict_of(EntryKind::origin, [&](const std::string& pattern) {
    if (pattern != kWholeJdk) return matches_glob(pattern, origin.name);
    // Choosing a class of the JDK by name is enough, with no need to delete the entry that the lists start with.
    const auto is_default = [](const FocusEntry& entry) { return entry.pattern == kWholeJdk && !entry.includes; };
    return origin.maker != Origin::Maker::user &&
           !(by_class == Verdict::chosen && std::ranges::any_of(focus_entries(), is_default));
  });
  return by_class != Verdict::excluded && by_origin != Verdict::excluded;
}

bool is_area_in_focus(const std::string& area) {
  return verdict_of(EntryKind::area, [&](const std::string& pattern) { return pattern == area; }) != Verdict::excluded;
}

}  // namespace peep::vm
