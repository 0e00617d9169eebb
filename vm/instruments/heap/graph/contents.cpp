#include "vm/instruments/heap/graph/contents.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "vm/instruments/profiles/births.h"

namespace peep::vm {
namespace {

bool is_block(uint32_t what) { return what >= kMaxClasses; }

std::string_view block_kind(uint32_t what) { return name_of(static_cast<events::OffHeap>(what - kMaxClasses)); }

// The entries of a map whose values have bytes. Equal ones stay in its order.
template <class Map>
auto largest_of(const Map& all, size_t most) {
  std::vector<const typename Map::value_type*> entries;
  entries.reserve(all.size());
  for (const auto& entry : all) entries.push_back(&entry);
  std::ranges::stable_sort(entries, std::greater(), [](const auto* entry) { return entry->second.bytes; });
  entries.resize(std::min(entries.size(), most));
  return entries;
}

// A part of what one line has made.
struct SitePart {
  Place place;
  uint64_t bytes;
};

// The value that over half of `whole` has, if there is one.
template <class ValueOf>
std::optional<MethodId> majority(std::span<const SitePart> parts, uint64_t whole, ValueOf value_of) {
  std::map<MethodId, uint64_t> bytes;
  for (const SitePart& part : parts) {
    if (2 * (bytes[value_of(part.place)] += part.bytes) > whole) return value_of(part.place);
  }
  return std::nullopt;
}

// A line is reached through many stacks, so the chain goes only as far as most of its bytes share.
void write_callers(stats::JsonWriter& json, std::vector<SitePart> parts, uint64_t whole) {
  uint64_t shared = whole;
  json.name("callers").begin_array();
  for (size_t i = 0; i < kCallersShown; ++i) {
    for (SitePart& part : parts) part.place.stack = stack_node(part.place.stack).parent;
    const MethodId caller = majority(parts, whole, std::mem_fn(&Place::charged_method)).value_or(kNoMethod);
    if (caller == kNoMethod) break;
    json.value(method_record(caller).qualified_name());
    std::erase_if(parts, [&](const SitePart& part) { return part.place.charged_method() != caller; });
    shared = 0;
    for (const SitePart& part : parts) shared += part.bytes;
  }
  json.end();
  json.member("callers_bytes", shared);
}

void write_place_members(stats::JsonWriter& json, const std::vector<SitePart>& parts, uint64_t whole) {
  if (const Place& place = parts.front().place; place.stack != kNoStack) {
    const MethodRecord& method = method_record(place.charged_method());
    const ChargedLine line = describe_line(place.line);
    json.members({{"method", method.qualified_name()},
                  {"file", stats::JsonValue::null_if_empty(line.other_file.empty() ? method.file : line.other_file)},
                  {"line", line.number >= 0 ? stats::JsonValue(line.number) : nullptr}});
    write_callers(json, parts, whole);
  }
  const MethodId via = majority(parts, whole, std::mem_fn(&Place::via)).value_or(kNoMethod);
  if (via != kNoMethod && via != kGeneratedCode) json.member("via", method_record(via).qualified_name());
  if (majority(parts, whole, std::mem_fn(&Place::is_linkage)) == 1) json.member("linkage", true);
}

}  // namespace

void Contents::add(const OffHeapBlock& block, size_t resident_bytes) {
  Part& part = parts_[{block.place, kMaxClasses + static_cast<uint32_t>(block.kind)}];
  part.add(block.bytes);
  part.resident_bytes += resident_bytes;
}

void Contents::write_classes(stats::JsonWriter& json) {
  constexpr size_t kClassesShown = 3;
  std::map<std::string, Volume> by_name;
  for (const auto& [key, part] : parts_) {
    if (is_block(key.what)) continue;
    Volume& volume = by_name[stable_name(*class_table[key.what])];
    volume.objects += part.objects;
    volume.bytes += part.bytes;
  }
  json.begin_array();
  for (const auto* entry : largest_of(by_name, kClassesShown)) {
    json.object({{"class", entry->first}, {"count", entry->second.objects}, {"bytes", entry->second.bytes}});
  }
  json.end();
}

void Contents::write_sites(stats::JsonWriter& json, size_t most, bool with_resident) {
  struct Line : Part {
    std::vector<SitePart> recorded;
  };
  std::map<std::tuple<MethodId, LineId, uint32_t>, Line> lines;
  for (const auto& [key, part] : parts_) {
    const bool is_recorded = key.place != HeapGraph::kUnrecorded;
    if (!is_recorded && !are_births_recorded) continue;
    const Place place = is_recorded ? place_of(key.place) : Place{};
    Line& line = lines[{place.charged_method(), is_recorded ? place.line : 0, is_block(key.what) ? key.what : 0}];
    line.objects += part.objects;
    line.bytes += part.bytes;
    line.resident_bytes += part.resident_bytes;
    if (is_recorded) line.recorded.push_back({place, part.bytes});
  }
  json.begin_array();
  for (const auto* entry : largest_of(lines, most)) {
    const Line& line = entry->second;
    json.begin_object();
    json.members({{"count", line.objects}, {"bytes", line.bytes}});
    if (const uint32_t what = std::get<2>(entry->first); is_block(what)) json.member("area", block_kind(what));
    if (with_resident) json.member("resident_bytes", line.resident_bytes);
    line.recorded.empty() ? json.member("unrecorded", true) : write_place_members(json, line.recorded, line.bytes);
    json.end();
  }
  json.end();
}

}  // namespace peep::vm
