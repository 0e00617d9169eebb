// The request `waste`. The answer is always JSON, and stats/answers/ makes the text.
#include <malloc.h>

#include <algorithm>

#include "stats/control/control_socket.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/graph/contents.h"
#include "vm/instruments/heap/graph/holder_names.h"
#include "vm/instruments/heap/graph/question.h"
#include "vm/instruments/heap/walk/string_start.h"
#include "vm/instruments/heap/waste/findings.h"
#include "vm/instruments/requests/requests.h"

namespace peep::vm {
namespace {

constexpr const char* kWasteKinds[] = {"equal_strings", "equal_arrays", "empty_collections", "sparse_collections",
                                       "boxed_numbers"};

struct WasteKey {
  HolderNames::Id owner;
  uint32_t kind;
  bool operator==(const WasteKey&) const = default;
};

struct WasteRow {
  uint64_t count = 0, saving = 0, used_slots = 0, slots = 0;
  Finding example{};
  Contents contents;

  void add(const HeapGraph& graph, const Finding& finding) {
    const auto telling = [](const Finding& one) { return one.equals != 0 ? one.saving * one.equals : one.saving; };
    if (count++ == 0 || telling(finding) > telling(example)) example = finding;
    saving += finding.saving;
    used_slots += finding.used_slots;
    slots += finding.slots;
    if (!graph.birth_places.empty()) contents.add(graph, finding.node);
  }
};
using WasteRows = Numbering<WasteKey, WasteRow>;

// The nearest field of the program's on each node's shortest path, or else its root.
std::vector<HolderNames::Id> find_owners(const HeapGraph& graph, HolderNames& names) {
  std::vector<HolderNames::Id> owners(graph.nodes.size());
  stats::Progress progress("finding owners", owners.size());
  for (uint32_t node = 1; node < owners.size(); ++node, progress.advance()) {
    const uint32_t parent = graph.nodes[node].parent;
    const HolderNames::Id own = parent == 0 ? names.of_root(node) : names.of_field(node, owners[parent]);
    owners[node] = own != HolderNames::kNone ? own : owners[parent];
  }
  return owners;
}

void write_example(stats::JsonWriter& json, Object* object, const Finding& finding) {
  constexpr int32_t kMostChars = 40;
  json.begin_object();
  json.member("class", object->cls().source_name());
  if (has_text(object)) json.member("text", string_start(object, kMostChars));
  if (object->cls().is_array()) json.member("length", as_array(object)->length);
  if (finding.equals != 0) json.member("equals", finding.equals);
  json.end();
}

void write_waste(stats::JsonWriter& json, const GraphQuestion& question) {
  const Mark since = question.since();
  const HeapGraph graph(Census().objects(), since, HeapGraph::Extent::paths);
  HolderNames names(graph);
  const std::vector<HolderNames::Id> owners = find_owners(graph, names);
  WasteRows rows;
  find_waste(graph, [&](const Finding& finding) {
    if (graph.own_words[finding.node] != 0)
      rows[{owners[finding.node], static_cast<uint32_t>(finding.kind)}].add(graph, finding);
  });

  std::vector<Ranked> ranked;
  uint64_t bytes = 0, saving = 0;
  for (uint32_t node = 1; node < graph.strength_ends[static_cast<size_t>(gc::Strength::soft)]; ++node)
    bytes += graph.own_bytes(node);
  for (uint32_t number = 0; number < rows.size(); ++number) {
    const uint64_t row_saving = rows.at(number).value.saving;
    if (row_saving != 0) ranked.push_back({row_saving, number});
    saving += row_saving;
  }
  sort_by_weight(ranked);
  json.members({{"bytes", bytes}, {"saving_bytes", saving}, {"row_count", ranked.size()}});
  ranked.resize(std::min(ranked.size(), question.most_rows));
  json.name("rows").begin_array();
  for (const Ranked& entry : ranked) {
    auto& [key, row] = rows.at(entry.index);
    json.begin_object();
    json.members({{"owner", names.text(key.owner)},
                  {"kind", kWasteKinds[key.kind]},
                  {"count", row.count},
                  {"saving_bytes", row.saving}});
    if (row.slots != 0) json.members({{"used_slots", row.used_slots}, {"slots", row.slots}});
    write_example(json.name("example"), graph.object(row.example.node), row.example);
    row.contents.write_sites(json.name("born"), kSitesShown);
    json.end();
  }
  json.end();
}

const RequestKind kWasteRequest("waste", [](const stats::Request& request, std::string& reply) {
  const auto question =
      GraphQuestion::read(std::span(request.words).subspan(1), "waste [ROWS [since-mark|since-any-mark]]");
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    question.write_members(json);
    write_waste(json, question);
  });
  malloc_trim(0);
});

}  // namespace
}  // namespace peep::vm
