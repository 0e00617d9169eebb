// `peep why` with no class.
#include <malloc.h>

#include "stats/control/control_socket.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/graph/contents.h"
#include "vm/instruments/heap/native/resident.h"
#include "vm/instruments/heap/why/holdings.h"
#include "vm/instruments/heap/why/path_json.h"
#include "vm/instruments/heap/why/why.h"
#include "vm/instruments/requests/requests.h"

namespace peep::vm {
namespace {

void write_holding_sizes(stats::JsonWriter& json, const Holding& holding) {
  json.members({{"count", holding.count}, {"bytes", holding.bytes}, {"off_heap_bytes", holding.off_heap_bytes}});
}

void write_holding(stats::JsonWriter& json, const HeapGraph& graph, const Holding& holding, Contents& contents) {
  json.begin_object();
  json.members({{"holder", holding.holder}, {"strength", strength_name(holding.strength)}, {"values", holding.values}});
  write_holding_sizes(json, holding);
  json.member("retained_bytes", holding.retained_bytes);
  contents.write_classes(json.name("classes"));
  contents.write_sites(json.name("born"), kSitesShown);
  write_path_members(json, graph, holding.core);
  json.end();
}

void write_holdings(stats::JsonWriter& json, const GraphQuestion& question) {
  const Mark since = question.since();
  const HeapGraph graph(Census().objects(), since);
  const Holdings holdings(graph);
  std::vector<Contents> shown(std::min(question.most_rows, holdings.ranked.size()));
  stats::Progress progress("looking into holders", (1 + shown.size()) * graph.nodes.size());
  for (uint32_t node = 1; node < graph.nodes.size(); ++node, progress.advance()) {
    if (holdings.rank_of[node] < shown.size() && graph.own_words[node] != 0)
      shown[holdings.rank_of[node]].add(graph, node);
  }
  for (const auto [node, block] : graph.blocks) {
    if (holdings.rank_of[node] < shown.size()) shown[holdings.rank_of[node]].add(*block);
  }

  Holding all;
  for (const Holding& holding : holdings.ranked) {
    all.count += holding.count;
    all.bytes += holding.bytes;
    all.off_heap_bytes += holding.off_heap_bytes;
  }
  write_holding_sizes(json, all);
  json.member("holder_count", holdings.ranked.size());
  json.name("holders").begin_array();
  for (size_t rank = 0; rank < shown.size(); ++rank) {
    progress.advance(graph.nodes.size());  // a path can be as long as that
    write_holding(json, graph, holdings.ranked[rank], shown[rank]);
  }
  json.end();
}

// Whether or not an object is known to own it.
void write_off_heap(stats::JsonWriter& json, const GraphQuestion& question) {
  const uint64_t first = question.since().first_block;
  Contents blocks;
  for_each_block_resident([&](const OffHeapBlock& block, size_t resident_bytes) {
    if (block.number >= first) blocks.add(block, resident_bytes);
  });
  blocks.write_sites(json.name("off_heap"), question.most_rows, /*with_resident=*/true);
}

const RequestKind kHoldersRequest("holders", [](const stats::Request& request, std::string& reply) {
  answer_holders(GraphQuestion::read(std::span(request.words).subspan(1), "holders [ROWS [since-mark|since-any-mark]]"),
                 reply);
});

}  // namespace

void answer_holders(const GraphQuestion& question, std::string& reply) {
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    question.write_members(json);
    write_holdings(json, question);
    write_off_heap(json, question);
  });
  malloc_trim(0);
}

}  // namespace peep::vm
