// Which code is the user's concern. What the rest does is charged to its nearest monitored caller.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace peep::vm {

struct Class;
struct Origin;

struct ListEntry {
  enum class Kind : uint8_t { class_, library, area };
  static constexpr std::array<std::string_view, 3> kKindNames = {"class", "library", "area"};

  Kind kind;
  std::string pattern;
  bool monitor;
  bool has_matched = false;  // some class that was asked about

  // Of a class or a library entry.
  bool matches(const std::string& class_name, const Origin& origin) const;
};

// The value of --only or --skip.
ListEntry entry_from_option(std::string_view pattern, bool monitor);

// Adding replaces an entry of the same kind and pattern. Both throw std::runtime_error with the reason.
void add_list_entry(ListEntry entry);
void delete_list_entry(ListEntry::Kind kind, std::string_view pattern);

const std::vector<ListEntry>& list_entries();
// The class and library entries that no class has matched, loaded now or asked about earlier.
std::vector<ListEntry> unmatched_list_entries();
// The loaded classes that a pattern which matches none may have been meant for: it lacks their package, or adds a
// member.
std::vector<std::string> classes_meant_by(const std::string& pattern);

bool is_monitored(const Class& cls);
bool is_monitored(const std::string& class_name, const Origin& origin);
bool is_area_monitored(const std::string& area);

}  // namespace peep::vm
