#include "vm/instruments/races/ignoring.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "gc/fates.h"
#include "vm/instruments/subject/names.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::races {
namespace {

struct Ignoring {
  std::unordered_map<const Field*, bool> fields;  // until the next collection
  std::unordered_set<Ref> objects;
  std::map<LinePair, int> heap_walks;
};
Ignoring* ignoring = nullptr;

// A pattern may leave the package out, and spell a nested class either way.
bool matches_a_pattern(const Field& field) {
  const auto with_dots = [](std::string text) {
    std::ranges::replace(text, '$', '.');
    return text;
  };
  const std::string name = with_dots(fmt::format(".{}.{}", field.owner->java_name(), field.name));
  return std::ranges::any_of(options().peep.ignore_race, [&](const std::string& pattern) {
    return fnmatch(("*." + with_dots(pattern)).c_str(), name.c_str(), FNM_NOESCAPE) == 0;
  });
}

bool is_ignored_field(const Field* field) {
  if (field == nullptr) return false;
  const auto [known, is_new] = ignoring->fields.try_emplace(field);
  if (is_new) known->second = matches_a_pattern(*field);
  return known->second;
}

}  // namespace

bool is_ignored(const Variable& variable, LinePair lines) {
  constexpr int kMostHeapWalks = 32;
  if (options().peep.ignore_race.empty()) return false;
  if (ignoring == nullptr) {
    ignoring = new Ignoring;
    events::objects_moving.listen([](const gc::Fates& fates) {
      ignoring->fields.clear();
      for (const Ref object : std::exchange(ignoring->objects, {})) {
        if (const Ref moved = fates.destination(object); moved != Ref::null) ignoring->objects.insert(moved);
      }
    });
  }
  if (is_ignored_field(variable.find_field()) || ignoring->objects.contains(gc::ref_of(variable.object))) return true;
  if (variable.object == nullptr || is_users(variable.object->cls())) return false;
  // Lines that have raced on nothing but so many ignored objects are taken to serve no other.
  int& walks = ignoring->heap_walks[lines];
  if (walks == kMostHeapWalks) return true;
  ++walks;
  if (!is_ignored_field(field_holding(variable.object).field)) return false;
  ignoring->objects.insert(gc::ref_of(variable.object));
  return true;
}

}  // namespace peep::vm::races
