#include "vm/instruments/heap/why/why.h"

#include <malloc.h>

#include <array>
#include <stdexcept>

#include "stats/control/control_socket.h"
#include "vm/instruments/heap/census/class_choice.h"
#include "vm/instruments/heap/graph/contents.h"
#include "vm/instruments/heap/walk/long_walk.h"
#include "vm/instruments/heap/why/ages.h"
#include "vm/instruments/heap/why/path_groups.h"
#include "vm/instruments/heap/why/path_json.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/objects/shape.h"

namespace peep::vm {
namespace {

void write_age(stats::JsonWriter& json, Ref object) {
  const Age age = age_of(object);
  json.begin_object();
  json.name("collections").array(std::array{age.least_collections, age.most_collections});
  json.name("millis").array(std::array{age.least_nanos / 1'000'000, age.most_nanos / 1'000'000 + 1});
  json.end();
}

void write_size_members(stats::JsonWriter& json, const PathGroup& group) {
  json.members({{"count", group.count},
                {"bytes", group.bytes},
                {"retained_bytes", group.retained_bytes},
                {"off_heap_bytes", group.off_heap_bytes}});
}

void write_path(stats::JsonWriter& json, const HeapGraph& graph, const PathGroup& group, Contents& contents) {
  json.begin_object();
  json.member("strength", strength_name(graph.strength_of(group.nearest)));
  write_size_members(json, group);
  write_age(json.name("oldest"), group.oldest);
  write_age(json.name("youngest"), group.youngest);
  contents.write_sites(json.name("born"), kSitesShown);
  write_path_members(json, graph, group.nearest);
  json.end();
}

// The instances of the first groups, and the blocks that they retain.
std::vector<Contents> contents_of(const HeapGraph& graph, const Instances& chosen,
                                  const std::vector<uint32_t>& retainers, size_t groups) {
  std::vector<Contents> contents(groups);
  for (uint32_t node = 1; node < graph.birth_places.size(); ++node) {
    if (retainers[node] < groups && chosen.has(graph.nodes[node])) contents[retainers[node]].add(graph, node);
  }
  for (const auto [node, block] : graph.blocks) {
    if (retainers[node] < groups) contents[retainers[node]].add(*block);
  }
  return contents;
}

// Writes the paths, and the totals by strength. Returns how many instances are reachable.
uint64_t write_paths(stats::JsonWriter& json, size_t objects, const Instances& chosen, const GraphQuestion& question) {
  std::array<PathGroup, kStrengths> totals{};
  size_t path_count = 0;
  uint64_t reachable = 0;
  json.name("paths").begin_array();
  if (objects != 0) {
    const HeapGraph graph(objects, question.since());
    const auto [groups, retainers] = group_by_path(graph, chosen);
    path_count = groups.size();
    std::vector<Contents> shown = contents_of(graph, chosen, retainers, std::min(question.most_rows, path_count));
    stats::Progress progress("writing paths", shown.size() * objects);
    for (size_t i = 0; i < path_count; ++i) {
      const PathGroup& group = groups[i];
      PathGroup& total = totals[graph.strength_of(group.nearest)];
      reachable += group.count;
      total.count += group.count;
      total.bytes += group.bytes;
      total.retained_bytes += group.retained_bytes;
      total.off_heap_bytes += group.off_heap_bytes;
      if (i >= shown.size()) continue;
      progress.advance(objects);  // a path can be as long as that
      write_path(json, graph, group, shown[i]);
    }
  }
  json.end();
  json.member("path_count", path_count);
  for (size_t strength = 0; strength < kStrengths; ++strength) {
    json.name(strength_name(strength)).begin_object();
    write_size_members(json, totals[strength]);
    json.end();
  }
  return reachable;
}

void write_answer(const Class& named, const Instances& chosen, const GraphQuestion& question, std::string& reply) {
  uint64_t objects = 0, instances = 0;
  long_walk("counting objects", whole_heap(), [&](Object* object) {
    ++objects;
    instances += chosen.has({gc::ref_of(object), 0, 0, object->class_id}) ? 1 : 0;
  });
  reply_with_object(reply, [&](stats::JsonWriter& json) {
    json.members({{"class", named.source_name()}, {"subclasses", question.with_subclasses}, {"count", instances}});
    question.write_members(json);
    const uint64_t reachable = write_paths(json, instances == 0 ? 0 : objects, chosen, question);
    json.name("unreachable").object({{"count", instances - reachable}});
  });
  malloc_trim(0);
}

const RequestKind kWhyRequest("why", [](const stats::Request& request, std::string& reply) {
  constexpr std::string_view kUsage = "why CLASS [PATHS [subclasses] [since-mark]]";
  if (request.words.size() < 2) throw std::runtime_error("expected: " + std::string(kUsage));
  answer_why(request.words[1], GraphQuestion::read(std::span(request.words).subspan(2), kUsage), reply);
});

}  // namespace

void answer_why(const std::string& class_name, const GraphQuestion& question, std::string& reply) {
  Instances chosen{std::vector<uint8_t>(class_id_limit()), {question.since().first_object, whole_heap().end}};
  const std::vector<Class*> named = choose_classes(class_name);
  // An interface or an abstract class has no instances of its own to ask about.
  const Class& first = *named.front();
  GraphQuestion widened = question;
  widened.with_subclasses |= !first.is_array() && first.is(acc::kAbstract);
  for_each_class([&](const Class& cls) {
    for (const Class* wanted : named)
      chosen.classes[cls.id] |= widened.with_subclasses ? cls.is_subtype_of(*wanted) : &cls == wanted;
  });
  write_answer(first, chosen, widened, reply);
}

void answer_why(Object* object, std::string& reply) {
  const Ref start = gc::ref_of(object);
  write_answer(object->cls(),
               {std::vector<uint8_t>(class_id_limit(), 1), {start, gc::advance(start, shaped_size(object))}}, {},
               reply);
}

}  // namespace peep::vm
