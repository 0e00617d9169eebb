#include "vm/instruments/heap/census/class_choice.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "stats/plumbing/text.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

enum class Match : uint8_t { none, similar, ending, with_dots, exact };

// Escaping also gives one spelling to what modified UTF-8 and the user's UTF-8 encode differently.
std::string with_dots(const std::string& name) {
  std::string result = stats::escape_for_terminal(name);
  std::ranges::replace_if(
      result, [](char c) { return c == '$' || c == '/'; }, '.');
  return result;
}

Match match(const Class& cls, const std::string& typed, const std::string& dotted_typed) {
  if (cls.is_primitive()) return Match::none;
  const std::string source = cls.source_name();
  if (typed == cls.java_name() || typed == source || typed == stats::escape_for_terminal(source)) return Match::exact;
  const std::string name = with_dots(source);
  if (name == dotted_typed || typed == cls.name) return Match::with_dots;
  if (name.ends_with("." + dotted_typed)) return Match::ending;
  const char* simple_name = dotted_typed.c_str() + (dotted_typed.rfind('.') + 1);
  return *simple_name != '\0' && strcasestr(name.c_str(), simple_name) != nullptr ? Match::similar : Match::none;
}

// The commonest few.
std::string list_names(std::vector<Class*> classes, const Census& census) {
  constexpr size_t kMostNames = 8;
  std::string list;
  for (size_t listed = 0; !classes.empty(); ++listed) {
    if (listed == kMostNames) return list + ", ...";
    const Class& commonest =
        **std::ranges::max_element(classes, {}, [&](const Class* cls) { return census[cls->id].count; });
    list += (listed == 0 ? "" : ", ") + commonest.source_name();
    std::erase_if(classes, [&](const Class* cls) { return cls->name == commonest.name; });
  }
  return list;
}

bool share_one_name(const std::vector<Class*>& classes) {
  return !classes.empty() &&
         std::ranges::all_of(classes, [&](const Class* cls) { return cls->name == classes[0]->name; });
}

}  // namespace

std::vector<Class*> choose_classes(const std::string& typed) {
  const std::string dotted_typed = with_dots(typed);
  Match best = Match::similar;
  std::vector<Class*> found;
  for_each_class([&](Class& cls) {
    const Match quality = match(cls, typed, dotted_typed);
    if (quality > best) found.clear();
    best = std::max(best, quality);
    if (quality == best) found.push_back(&cls);
  });
  if (best != Match::similar && share_one_name(found)) return found;
  const Census census;
  if (best == Match::similar) {
    throw std::runtime_error(fmt::format("no class named '{}' is loaded{}{}", typed,
                                         found.empty() ? "" : "; similar names: ", list_names(found, census)));
  }
  std::vector<Class*> in_use = found;
  std::erase_if(in_use, [&](const Class* cls) { return census[cls->id].count == 0; });
  if (share_one_name(in_use)) return in_use;
  throw std::runtime_error(fmt::format("'{}' could be any of {}", typed, list_names(found, census)));
}

std::vector<Class*> choose_classes(std::span<const std::string> typed_names) {
  std::vector<Class*> classes;
  for (const std::string& typed : typed_names) {
    for (Class* cls : choose_classes(typed)) {
      if (std::ranges::count(classes, cls) == 0) classes.push_back(cls);
    }
  }
  return classes;
}

}  // namespace peep::vm
