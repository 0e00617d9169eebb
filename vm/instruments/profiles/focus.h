// The focus: which code is the user's concern. What the rest does is charged to its nearest caller in focus.
//
// Flags, messages and formats have Squawk's words for it: the entries are the "monitoring lists", what is in focus is
// "monitored", and an Origin is a "library".
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace peep::vm {

struct Class;
struct Origin;

struct FocusEntry {
  enum class Kind : uint8_t { class_, origin, area };
  static constexpr std::array<std::string_view, 3> kKindNames = {"class", "library", "area"};

  Kind kind;
  std::string pattern;
  bool includes;             // as --only does; --skip excludes
  bool has_matched = false;  // some class that was asked about

  // Of a class or an origin entry.
  bool matches(const std::string& class_name, const Origin& origin) const;
};

// The value of --only or --skip.
FocusEntry entry_from_option(std::string_view pattern, bool includes);

// Adding replaces an entry of the same kind and pattern. Both throw std::runtime_error with the reason.
void add_focus_entry(FocusEntry entry);
void delete_focus_entry(FocusEntry::Kind kind, std::string_view pattern);

const std::vector<FocusEntry>& focus_entries();
// The class and origin entries that no class has matched, loaded now or asked about earlier.
std::vector<FocusEntry> unmatched_focus_entries();
// The loaded classes that a pattern which matches none may have been meant for: it lacks their package, or adds a
// member.
std::vector<std::string> classes_meant_by(const std::string& pattern);

bool is_in_focus(const Class& cls);
bool is_in_focus(const std::string& class_name, const Origin& origin);
bool is_area_in_focus(const std::string& area);

}  // namespace peep::vm
