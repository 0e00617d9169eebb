#include "vm/instruments/profiles/views.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "gc/fates.h"
#include "vm/instruments/profiles/allocations.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/off_heap.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/string_allocations.h"
#include "vm/instruments/profiles/time.h"
#include "vm/instruments/requests/requests.h"
#include "vm/runtime/events.h"
#include "vm/runtime/objects/shape.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

constexpr int64_t kViewPatienceNanos = 10 * kNanosPerSecond;
// A VM that is stopped or stalled cannot hear the live monitor, so a longer gap between two slices counts as this much.
constexpr int64_t kLongestHeardGapNanos = kNanosPerSecond;

struct ViewRow {
  uint64_t count = 0, amount = 0;
};
// By MethodId or by class id.
using ViewRows = std::map<int32_t, ViewRow>;

void add_to(ViewRows& rows, int32_t key, uint64_t count, uint64_t amount) {
  rows[key].count += count;
  rows[key].amount += amount;
}

std::vector<Volume> collected_by_class;

void count_collected(const gc::Fates& fates) {
  for (Ref at = fates.collected().begin; at != fates.collected().end;) {
    Object* object = object_at(at);
    const size_t bytes = shaped_size(object);
    if (fates.destination(at) == Ref::null) {
      if (object->class_id >= collected_by_class.size()) collected_by_class.resize(object->class_id + 1);
      collected_by_class[object->class_id].add(bytes);
    }
    at = gc::advance(at, bytes);
  }
}

ViewRows take_collected() {
  ViewRows rows;
  for (size_t id = 0; id < collected_by_class.size(); ++id) {
    const Volume& volume = collected_by_class[id];
    if (volume.objects != 0) add_to(rows, static_cast<int32_t>(id), volume.objects, volume.bytes);
  }
  return rows;
}

ViewRows take_running() {
  ViewRows rows;
  for (const auto& [id, spent] : lasting<TimeRows>()) {
    const Place& place = place_of(id);
    add_to(rows, place.via != kNoMethod ? place.via : place.charged_method(), spent.samples, spent.nanos);
  }
  return rows;
}

ViewRows take_allocated() {
  ViewRows rows;
  for (const auto& [key, counts] : lasting<AllocationRows>()) {
    if (key.is_listed == 0) continue;
    add_to(rows, place_of(key.place).charged_method(), counts.allocated.objects, counts.allocated.bytes);
  }
  return rows;
}

ViewRows by_charged_method(Numbering<PlaceId, Volume>& volumes) {
  ViewRows rows;
  for (const auto& [place, volume] : volumes) {
    add_to(rows, place_of(place).charged_method(), volume.objects, volume.bytes);
  }
  return rows;
}
ViewRows take_strings() { return by_charged_method(settled_string_rows()); }
ViewRows take_off_heap() { return by_charged_method(lasting<OffHeapRows>()); }

void watch_collected(bool watch) { events::objects_moving.listen(count_collected, watch); }

// Both are empty for a row that has left the views.
std::string method_label(int32_t id) {
  if (id == kNoMethod) return "(unmonitored)";
  const MethodRecord& method = method_record(id);
  return method.origin != nullptr && method.loaded_copies == 0 ? "" : method.qualified_name();
}
std::string class_label(int32_t id) { return stable_name(*class_table[id]); }

struct View {
  std::string_view name, unit;
  void (*watch)(bool);
  ViewRows (*take)();  // all that was ever gathered
  std::string (*label)(int32_t);
  std::string_view area{};  // that must be in focus for it to count anything
  bool is_open = false;
  int64_t unasked_nanos = 0;
  uint64_t round = 0;  // how often it has started from zero, so that a page can tell when it does
  ViewRows baseline{};

  void reset() {
    baseline = is_open ? take() : ViewRows();
    round += is_open ? 1 : 0;
  }

  void set_open(bool open) {
    if (open == is_open) return;
    is_open = open;
    static int open_views = 0;
    open_views += open ? 1 : -1;
    events::slice_ended.listen(close_forgotten_views, open_views != 0);
    watch(open);
    reset();
  }

  void write_members(stats::JsonWriter& json) {
    std::map<std::string, ViewRow> by_label;
    for (const auto& [key, total] : is_open ? take() : ViewRows()) {
      const ViewRow before = baseline[key];
      if (total.amount == before.amount) continue;
      ViewRow& row = by_label[label(key)];
      row.count += total.count - before.count;
      row.amount += total.amount - before.amount;
    }
    by_label.erase("");
    json.name("rows").begin_array();
    for (const auto& [text, row] : by_label) json.object({{"name", text}, {"count", row.count}, {unit, row.amount}});
    json.end();
    const bool is_excluded = !area.empty() && !is_area_in_focus(std::string(area));
    json.members({{"round", round}, {"excluded_area", is_excluded ? area : stats::JsonValue(nullptr)}});
  }
};

View views[] = {
    {"collected", "bytes", watch_collected, take_collected, class_label},
    {"running", "nanos", watch_time, take_running, method_label},
    {"objects", "bytes", watch_allocations, take_allocated, method_label, "young"},
    {"strings", "bytes", watch_strings, take_strings, method_label, "young"},
    {"off-heap", "bytes", watch_off_heap, take_off_heap, method_label, "off-heap"},
};

const RequestKind kViewRequest("view", [](const stats::Request& request, std::string& reply) {
  const std::vector<std::string>& words = request.words;
  View* view = std::ranges::find(views, words.size() > 1 ? words[1] : "", &View::name);
  const std::string action = words.size() > 2 ? words[2] : "";
  if (view == std::end(views) || words.size() > 3 || (words.size() == 3 && action != "reset" && action != "close")) {
    throw std::runtime_error("expected view running|collected|objects|strings|off-heap [reset|close]");
  }
  view->set_open(action != "close");
  view->unasked_nanos = 0;
  if (action == "reset") view->reset();
  reply_with_object(reply, [&](stats::JsonWriter& json) { view->write_members(json); });
});

}  // namespace

void close_forgotten_views() {
  static int64_t last_look = 0;
  const int64_t now = measured_nanos();
  const int64_t gap = std::min(now - std::exchange(last_look, now), kLongestHeardGapNanos);
  for (View& view : views) {
    if ((view.unasked_nanos += gap) > kViewPatienceNanos) view.set_open(false);
  }
}

void forget_collected(const Class& cls) {
  if (cls.id < collected_by_class.size()) collected_by_class[cls.id] = {};
  views[0].baseline.erase(static_cast<int32_t>(cls.id));
}

}  // namespace peep::vm
