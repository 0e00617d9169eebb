#include "vm/instruments/heap/why/path_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vm/instruments/heap/graph/holder_names.h"
#include "vm/instruments/heap/walk/class_edges.h"
#include "vm/instruments/heap/walk/string_start.h"
#include "vm/instruments/heap/why/path_groups.h"
#include "vm/instruments/threads/thread_names.h"

namespace peep::vm {
namespace {

// A longer path loses its middle.
constexpr size_t kMostSteps = 64;
constexpr int32_t kMostChars = 60;

void write_root(stats::JsonWriter& json, const GraphRoot& root) {
  if (root.owner != nullptr) {
    const std::string owner = root.owner->source_name();
    if (root.how >= via::kConstant) {
      return json.object({{"kind", root.how == via::kConstant ? "constant" : "class"}, {"class", owner}});
    }
    return json.object({{"kind", "static_field"},
                        {"class", owner},
                        {"field", field_at(*root.owner, root.how - via::kStatic, true)->name}});
  }
  constexpr const char* kKinds[] = {"local",  "running_class", "jni_local",  "thread", "exception",
                                    "handle", "monitor",       "jni_global", "global", "pending_reference",
                                    "module"};
  static_assert(std::size(kKinds) == static_cast<size_t>(Root::Kind::module) + 1);
  const Root& named = root.named;
  json.begin_object();
  json.member("kind", kKinds[static_cast<size_t>(named.kind)]);
  if (named.thread != nullptr) write_thread(json.name("thread"), *named.thread);
  if (named.position.method != nullptr) write_frame(json.name("frame"), named.position);
  json.end();
}

bool is_from_frame(uint32_t how) { return how >= via::kFrame && how < via::kStatic; }

std::string edge_name(Object* holder, uint32_t how) {
  if (how >= via::kConstant) {
    constexpr const char* kNames[] = {"<constant>", "<array class>",  "<supertype or nest host>",
                                      "<class>",    "<loaded class>", "<module>"};
    return kNames[how - via::kConstant];
  }
  if (how >= via::kStatic) {
    const Class& owner = *mirrored_class(holder);
    return fmt::format("static {}.{}", owner.java_name(), field_at(owner, how - via::kStatic, true)->name);
  }
  if (holder->cls().is_array()) return fmt::format("[{}]", how - Array::data_offset(sizeof(Ref)) / sizeof(Ref));
  return fmt::format(".{}", field_at(holder->cls(), how, false)->name);
}

// The name of a mirror's class, an array's length or the start of a string's text.
void write_contents_member(stats::JsonWriter& json, Object* object) {
  if (const Class* cls = mirrored_class(object)) return json.member("name", cls->source_name());
  if (object->cls().is_array()) return json.member("length", as_array(object)->length);
  if (has_text(object)) json.member("text", string_start(object, kMostChars));
}

class PathWriter {
 public:
  PathWriter(const HeapGraph& graph, uint32_t last) : graph_(graph) {
    for (uint32_t node = last; node != 0; node = graph.nodes[node].parent) path_.push_back(node);
    std::ranges::reverse(path_);
  }

  void write(stats::JsonWriter& json) const {
    size_t run_count = 0;
    for (size_t at = 1; at < path_.size(); at += run_at(at).length()) ++run_count;
    write_root(json.name("root"), graph_.roots[graph_.nodes[path_[0]].how]);
    json.name("steps").begin_array();
    json.begin_object();
    write_object_members(json, path_[0]);
    json.end();
    size_t omitted = 0;
    for (size_t at = 1, index = 0; at < path_.size(); ++index) {
      const Run run = run_at(at);
      at += run.length();
      if (index >= kMostSteps / 2 && index + kMostSteps / 2 < run_count) {
        omitted += run.length();
        continue;
      }
      if (omitted != 0) json.object({{"omitted", std::exchange(omitted, 0)}});
      json.begin_object();
      is_from_frame(how(at - 1)) ? write_frame_edge_members(json, at - 1) : write_run_members(json, run, at);
      write_object_members(json, path_[at - 1]);
      json.end();
    }
    json.end();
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
      while (end < path_.size() && how(end) < via::kFrame && how(end) == how(end - period) &&
             holder_class(end) == holder_class(end - period)) {
        ++end;
      }
      const Run run{period, (end - start) / period};
      if (run.times > 1 && run.length() > best.length()) best = run;
      if (best.length() > 2 * kLongestPeriod) break;  // any longer period is a multiple of this one
    }
    return best;
  }

  void write_run_members(stats::JsonWriter& json, Run run, size_t end) const {
    std::string edges;
    for (size_t i = end - run.period; i < end; ++i) edges += edge_name(graph_.object(path_[i - 1]), how(i));
    json.members({{"via", edges}, {"times", run.times}});
  }

  // Such an edge is never part of a repetition.
  void write_frame_edge_members(stats::JsonWriter& json, size_t at) const {
    const Root& site = graph_.unmounted.site(how(at) - via::kFrame);
    json.members({{"via", site.kind == Root::Kind::local ? "<local>" : "<running class>"}, {"times", 1}});
    const Continuation& holder = *unmounted_continuation_of(graph_.object(path_[at - 1]));
    if (holder.is_virtual) write_thread(json.name("thread"), holder);
    write_frame(json.name("frame"), site.position);
  }

  void write_object_members(stats::JsonWriter& json, uint32_t node) const {
    Object* object = graph_.object(node);
    json.members({{"class", object->cls().source_name()},
                  {"address", reinterpret_cast<uintptr_t>(object)},
                  {"retained_bytes", graph_.retained_bytes[node]}});
    write_contents_member(json, object);
  }

  const HeapGraph& graph_;
  std::vector<uint32_t> path_;
};

}  // namespace

const char* strength_name(size_t strength) {
  constexpr const char* kNames[kStrengths] = {"strong", "soft", "weak", "final", "phantom"};
  return kNames[strength];
}

void write_path_members(stats::JsonWriter& json, const HeapGraph& graph, uint32_t node) {
  PathWriter(graph, node).write(json);
}

}  // namespace peep::vm
