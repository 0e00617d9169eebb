#include "vm/instruments/heap/graph/contents.h"

#include <algorithm>
#include <map>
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
  for (const auto& entry : all) entries.push_back(&entry);
  std::ranges::stable_sort(entries, std::greater(), [](const auto* entry) { return entry->second.bytes; });
  entries.resize(std::min(entries.size(), most));
  return entries;
}

void write_place_members(stats::JsonWriter& json, const Place& place) {
  if (place.stack != kNoStack) {
    const MethodRecord& method = method_record(place.charged_method());
    const ChargedLine line = describe_line(place.line);
    json.members({{"method", method.qualified_name()},
                  {"file", stats::JsonValue::null_if_empty(line.other_file.empty() ? method.file : line.other_file)},
                  {"line", line.number >= 0 ? stats::JsonValue(line.number) : nullptr}});
    json.name("callers").begin_array();
    StackId stack = stack_node(place.stack).parent;
    for (size_t i = 0; i < kCallersShown && stack != kNoStack; ++i, stack = stack_node(stack).parent) {
      json.value(method_record(stack_node(stack).method).qualified_name());
    }
    json.end();
  }
  if (place.via != kNoMethod && place.via != kGeneratedCode)
    json.member("via", method_record(place.via).qualified_name());
  if (place.is_linkage()) json.member("linkage", true);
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
  // A line has all its parts' counts, and the callers of the largest.
  struct Line : Part {
    Key largest{};
    uint64_t largest_bytes = 0;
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
    if (part.bytes >= line.largest_bytes) std::tie(line.largest, line.largest_bytes) = std::pair(key, part.bytes);
  }
  json.begin_array();
  for (const auto* entry : largest_of(lines, most)) {
    const Line& line = entry->second;
    json.begin_object();
    json.members({{"count", line.objects}, {"bytes", line.bytes}});
    if (is_block(line.largest.what)) json.member("area", block_kind(line.largest.what));
    if (with_resident) json.member("resident_bytes", line.resident_bytes);
    line.largest.place == HeapGraph::kUnrecorded ? json.member("unrecorded", true)
                                                 : write_place_members(json, place_of(line.largest.place));
    json.end();
  }
  json.end();
}

}  // namespace peep::vm
