#include "vm/instruments/heap/why/path_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stats/plumbing/text.h"
#include "vm/instruments/heap/census/class_edges.h"
#include "vm/instruments/heap/why/path_groups.h"
#include "vm/instruments/requests/string_start.h"
#include "vm/instruments/threads/thread_dump.h"

namespace peep::vm {
namespace {

// A longer path loses its middle.
constexpr size_t kMostSteps = 64;
constexpr int32_t kMostChars = 60;

std::string_view field_at(const Class& cls, uint32_t slot, bool is_static) {
  for (const Class* owner = &cls; owner != nullptr; owner = owner->super) {
    for (const Field& field : owner->fields) {
      if (field.is(acc::kStatic) == is_static && field.offset == slot * sizeof(Ref)) return field.name;
    }
  }
  return {};
}

std::string root_as_json(const GraphRoot& root) {
  if (root.owner != nullptr) {
    const std::string owner = stats::json_string(root.owner->source_name());
    if (root.how >= via::kConstant) {
      return fmt::format(R"({{"kind": "{}", "class": {}}})", root.how == via::kConstant ? "constant" : "class", owner);
    }
    return fmt::format(R"({{"kind": "static_field", "class": {}, "field": {}}})", owner,
                       stats::json_string(field_at(*root.owner, root.how - via::kStatic, true)));
  }
  constexpr const char* kKinds[] = {"local",  "running_class", "jni_local",  "thread", "exception",
                                    "handle", "monitor",       "jni_global", "global", "pending_reference",
                                    "module"};
  static_assert(std::size(kKinds) == static_cast<size_t>(Root::Kind::module) + 1);
  const Root& named = root.named;
  std::string json = fmt::format(R"({{"kind": "{}")", kKinds[static_cast<size_t>(named.kind)]);
  if (named.thread != nullptr) json += R"(, "thread": )" + thread_as_json(*named.thread);
  if (named.method != nullptr) json += R"(, "frame": )" + frame_as_json(*named.method, named.bci);
  return json + "}";
}

std::string link_name(Object* holder, uint32_t how) {
  if (how >= via::kConstant) {
    constexpr const char* kNames[] = {"<constant>", "<array class>",  "<supertype or nest host>",
                                      "<class>",    "<loaded class>", "<module>"};
    return kNames[how - via::kConstant];
  }
  if (how >= via::kStatic) {
    const Class& owner = *mirrored_class(holder);
    return fmt::format("static {}.{}", owner.java_name(), field_at(owner, how - via::kStatic, true));
  }
  if (holder->cls().is_array()) return fmt::format("[{}]", how - Array::data_offset(sizeof(Ref)) / sizeof(Ref));
  return fmt::format(".{}", field_at(holder->cls(), how, false));
}

// The start of a string's text, or the name of a mirror's class, as a member.
std::string contents_as_json(Object* object) {
  if (const Class* cls = mirrored_class(object)) return R"(, "name": )" + stats::json_string(cls->source_name());
  if (object->cls().is_array()) return fmt::format(R"(, "length": {})", as_array(object)->length);
  return has_text(object) ? R"(, "text": )" + stats::json_string(string_start(object, kMostChars)) : "";
}

class PathWriter {
 public:
  PathWriter(const HeapGraph& graph, uint32_t last) : graph_(graph) {
    for (uint32_t node = last; node != 0; node = graph.nodes[node].parent) path_.push_back(node);
    std::ranges::reverse(path_);
  }

  std::string write() const {
    size_t run_count = 0;
    for (size_t at = 1; at < path_.size(); at += run_at(at).length()) ++run_count;
    std::string json = fmt::format(R"("root": {}, "steps": [{{{}}})",
                                   root_as_json(graph_.roots[graph_.nodes[path_[0]].how]), describe(path_[0]));
    size_t omitted = 0;
    for (size_t at = 1, index = 0; at < path_.size(); ++index) {
      const Run run = run_at(at);
      at += run.length();
      if (index >= kMostSteps / 2 && index + kMostSteps / 2 < run_count) {
        omitted += run.length();
        continue;
      }
      if (omitted != 0) json += fmt::format(R"(, {{"omitted": {}}})", std::exchange(omitted, 0));
      std::string link;
      for (size_t i = at - run.period; i < at; ++i) link += link_name(graph_.object(path_[i - 1]), how(i));
      json += fmt::format(R"(, {{"via": {}, "times": {}, {}}})", stats::json_string(link), run.times,
                          describe(path_[at - 1]));
    }
    return json + "]";
  }

 private:
  // The same `period` steps, so many times.
  struct Run {
    size_t period, times;
    size_t length() const { return period * times; }
  };

  uint32_t how(size_t at) const { return graph_.nodes[path_[at]].how; }
  uint32_t holder_class(size_t at) const { return graph_.nodes[path_[at - 1]].class_id; }

  Run run_at(size_t start) const {
    Run best{1, 1};
    for (size_t period = 1; period <= kLongestPeriod; ++period) {
      size_t end = start + period;
      while (end < path_.size() && how(end) < via::kStatic && how(end) == how(end - period) &&
             holder_class(end) == holder_class(end - period)) {
        ++end;
      }
      const Run run{period, (end - start) / period};
      if (run.times > 1 && run.length() > best.length()) best = run;
      if (best.length() > 2 * kLongestPeriod) break;  // any longer period is a multiple of this one
    }
    return best;
  }

  std::string describe(uint32_t node) const {
    Object* object = graph_.object(node);
    return fmt::format(R"("class": {}, "address": {}, "retained_bytes": {}{})",
                       stats::json_string(object->cls().source_name()), reinterpret_cast<uintptr_t>(object),
                       graph_.retained_words[node] * gc::kObjectAlignment, contents_as_json(object));
  }

  const HeapGraph& graph_;
  std::vector<uint32_t> path_;
};

}  // namespace

std::string path_as_json(const HeapGraph& graph, uint32_t node) { return PathWriter(graph, node).write(); }

}  // namespace peep::vm
