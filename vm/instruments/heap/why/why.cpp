// The request `why CLASS [PATHS [subclasses]]`. The answer is always JSON, and `peep why` makes the text from it.
#include <malloc.h>

#include <array>
#include <stdexcept>

#include "stats/control/control_socket.h"
#include "stats/plumbing/numbers.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/census/class_choice.h"
#include "vm/instruments/heap/why/ages.h"
#include "vm/instruments/heap/why/path_groups.h"
#include "vm/instruments/heap/why/path_json.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

constexpr const char* kStrengthNames[kStrengths] = {"strong", "soft", "weak", "final", "phantom"};

struct WhyRequest {
  size_t most_paths;
  bool with_subclasses;
};

WhyRequest read_why_request(const std::vector<std::string>& words) {
  constexpr size_t kDefaultPaths = 5;
  const std::optional<size_t> most_paths = words.size() > 2 ? stats::parse_integer<size_t>(words[2]) : kDefaultPaths;
  const bool with_subclasses = words.size() == 4 && words[3] == "subclasses";
  if (words.size() < 2 || !most_paths || (words.size() > 3 && !with_subclasses)) {
    throw std::runtime_error("expected: why CLASS [PATHS [subclasses]]");
  }
  return {*most_paths, with_subclasses};
}

void write_age(stats::JsonWriter& json, Ref object) {
  const Age age = age_of(object);
  json.begin_object();
  json.name("collections").array(std::array{age.least_collections, age.most_collections});
  json.name("millis").array(std::array{age.least_nanos / 1'000'000, age.most_nanos / 1'000'000 + 1});
  json.end();
}

void write_size_members(stats::JsonWriter& json, const PathGroup& group) {
  json.members({{"count", group.count}, {"bytes", group.bytes}, {"retained_bytes", group.retained_bytes}});
}

void write_path(stats::JsonWriter& json, const HeapGraph& graph, const PathGroup& group) {
  json.begin_object();
  json.member("strength", kStrengthNames[graph.strength_of(group.nearest)]);
  write_size_members(json, group);
  write_age(json.name("oldest"), group.oldest);
  write_age(json.name("youngest"), group.youngest);
  write_path_members(json, graph, group.nearest);
  json.end();
}

// Writes the paths, and the totals by strength. Returns how many instances are reachable.
uint64_t write_paths(stats::JsonWriter& json, size_t objects, const std::vector<uint8_t>& chosen, size_t most_paths) {
  std::array<PathGroup, kStrengths> totals{};
  std::vector<PathGroup> groups;
  uint64_t reachable = 0;
  json.name("paths").begin_array();
  if (objects != 0) {
    const HeapGraph graph(objects);
    groups = group_by_path(graph, chosen);
    stats::Progress progress("writing paths", std::min(most_paths, groups.size()) * objects);
    for (size_t i = 0; i < groups.size(); ++i) {
      const PathGroup& group = groups[i];
      const size_t strength = graph.strength_of(group.nearest);
      reachable += group.count;
      totals[strength].count += group.count;
      totals[strength].bytes += group.bytes;
      totals[strength].retained_bytes += group.retained_bytes;
      if (i >= most_paths) continue;
      progress.advance(objects);  // a path can be as long as that
      write_path(json, graph, group);
    }
  }
  json.end();
  json.member("path_count", groups.size());
  for (size_t strength = 0; strength < kStrengths; ++strength) {
    json.name(kStrengthNames[strength]).begin_object();
    write_size_members(json, totals[strength]);
    json.end();
  }
  return reachable;
}

void answer_why(const stats::Request& request, std::string& reply) {
  const WhyRequest asked = read_why_request(request.words);
  const std::vector<Class*> named = choose_classes(request.words[1]);
  const Census census;

  // An interface or an abstract class has no instances of its own to ask about.
  const Class& first = *named.front();
  const bool with_subclasses = asked.with_subclasses || (!first.is_array() && first.is(acc::kAbstract));
  std::vector<uint8_t> chosen(class_id_limit());
  uint64_t instances = 0;
  for_each_class([&](const Class& cls) {
    for (const Class* wanted : named) chosen[cls.id] |= with_subclasses ? cls.is_subtype_of(*wanted) : &cls == wanted;
    instances += chosen[cls.id] != 0 ? census[cls.id].count : 0;
  });

  reply_with_object(reply, [&](stats::JsonWriter& json) {
    json.members({{"class", first.source_name()}, {"subclasses", with_subclasses}, {"count", instances}});
    const uint64_t reachable = write_paths(json, instances == 0 ? 0 : census.objects(), chosen, asked.most_paths);
    json.name("unreachable").object({{"count", instances - reachable}});
  });
  malloc_trim(0);
}

const RequestKind kWhyRequest("why", answer_why);

}  // namespace
}  // namespace peep::vm
