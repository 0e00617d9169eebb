// The request `why CLASS [PATHS [subclasses]]`. The answer is always JSON, and `peep why` makes the text from it.
#include <fmt/core.h>
#include <malloc.h>

#include <stdexcept>

#include "stats/control/control_socket.h"
#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/heap/why/ages.h"
#include "vm/instruments/heap/why/path_groups.h"
#include "vm/instruments/heap/why/path_json.h"
#include "vm/instruments/requests/class_choice.h"
#include "vm/instruments/requests/long_walk.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/classes/loader.h"

namespace peep::vm {
namespace {

constexpr const char* kStrengthNames[kStrengths] = {"strong", "soft", "weak", "final", "phantom"};

struct WhyQuestion {
  size_t most_paths;
  bool with_subclasses;
};

WhyQuestion read_question(const std::vector<std::string>& words) {
  constexpr size_t kDefaultPaths = 5;
  const std::optional<size_t> most_paths = words.size() > 2 ? stats::parse_integer<size_t>(words[2]) : kDefaultPaths;
  const bool with_subclasses = words.size() == 4 && words[3] == "subclasses";
  if (words.size() < 2 || !most_paths || (words.size() > 3 && !with_subclasses)) {
    throw std::runtime_error("expected: why CLASS [PATHS [subclasses]]");
  }
  return {*most_paths, with_subclasses};
}

std::string age_as_json(Ref object) {
  const Age age = age_of(object);
  return fmt::format(R"({{"collections": [{}, {}], "millis": [{}, {}]}})", age.least_collections, age.most_collections,
                     age.least_nanos / 1'000'000, age.most_nanos / 1'000'000 + 1);
}

std::string sizes_as_json(const PathGroup& group) {
  return fmt::format(R"("count": {}, "bytes": {}, "retained_bytes": {})", group.count, group.bytes,
                     group.retained_bytes);
}

// Appends the paths, and the totals by strength. Returns how many instances are reachable.
uint64_t write_paths(size_t objects, const std::vector<uint8_t>& chosen, size_t most_paths, std::string& reply) {
  std::array<PathGroup, kStrengths> totals{};
  std::vector<PathGroup> groups;
  uint64_t reachable = 0;
  reply += R"("paths": [)";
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
      reply += fmt::format(R"({}{{"strength": "{}", {}, "oldest": {}, "youngest": {}, {}}})", i == 0 ? "" : ", ",
                           kStrengthNames[strength], sizes_as_json(group), age_as_json(group.oldest),
                           age_as_json(group.youngest), path_as_json(graph, group.nearest));
    }
  }
  reply += fmt::format(R"(], "path_count": {})", groups.size());
  for (size_t strength = 0; strength < kStrengths; ++strength) {
    reply += fmt::format(R"(, "{}": {{{}}})", kStrengthNames[strength], sizes_as_json(totals[strength]));
  }
  return reachable;
}

void answer_why(const stats::Request& request, std::string& reply) {
  const WhyQuestion question = read_question(request.words);
  const std::vector<Class*> named = choose_classes(request.words[1]);
  const std::vector<uint32_t> counts = count_instances();

  // An interface or an abstract class has no instances of its own to ask about.
  const Class& first = *named.front();
  const bool with_subclasses = question.with_subclasses || (!first.is_array() && first.is(acc::kAbstract));
  std::vector<uint8_t> chosen(counts.size());
  uint64_t objects = 0, instances = 0;
  for_each_class([&](const Class& cls) {
    for (const Class* wanted : named) chosen[cls.id] |= with_subclasses ? cls.is_subtype_of(*wanted) : &cls == wanted;
    objects += counts[cls.id];
    instances += chosen[cls.id] != 0 ? counts[cls.id] : 0;
  });

  reply += fmt::format(R"({{"class": {}, "subclasses": {}, "count": {}, )", stats::json_string(first.source_name()),
                       with_subclasses, instances);
  const uint64_t reachable = write_paths(instances == 0 ? 0 : objects, chosen, question.most_paths, reply);
  reply += fmt::format(", \"unreachable\": {{\"count\": {}}}}}\n", instances - reachable);
  malloc_trim(0);
}

const RequestKind kWhyRequest("why", answer_why);

}  // namespace
}  // namespace peep::vm
