#include "vm/instruments/suite/tally.h"

#include <map>
#include <set>
#include <utility>

#include "vm/instruments/profiles/allocations.h"
#include "vm/instruments/profiles/bytecodes.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/throws.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/runtime/events.h"

namespace peep::vm::suite {
namespace {

using stats::suite::Counts;
using stats::suite::Share;
using stats::suite::TallyLine;

struct LineKey {
  StackId stack;
  LineId line;
  bool operator==(const LineKey&) const = default;
};
using CountsByLine = Numbering<LineKey, Counts>;

struct Tally {
  Share share = Share::none;
  std::string test_class;
  CountsByLine sent;
  std::map<std::pair<MethodId, std::string_view>, uint32_t> method_numbers;  // with the file, if it is another
  std::vector<PlaceId> thread_starts;
  std::set<int64_t> charged_threads;
};

bool is_judged(const Place& place) { return place.stack != kNoStack && !place.is_linkage(); }

void note_thread_start(const Handle& java_thread) {
  const PlaceId place = current_place();
  if (!is_judged(place_of(place)) || is_started_for_housekeeping(java_thread)) return;
  lasting<Tally>().thread_starts.push_back(place);
  lasting<Tally>().charged_threads.insert(java_thread->get(thread_id));
}

bool is_charged_thread(const Thread& thread) {
  const std::set<int64_t>& charged = lasting<Tally>().charged_threads;
  return !charged.empty() && thread.object != Ref::null && charged.contains(thread.java_object()->get(thread_id));
}

CountsByLine counts_so_far() {
  CountsByLine lines;
  const auto add = [&](const Place& place, stats::suite::Count count, int64_t amount) {
    if (amount != 0 && is_judged(place)) lines[{place.stack, place.line}][count] += amount;
  };
  for (const auto& [key, counts] : lasting<AllocationRows>()) {
    add(place_of(key.place), stats::suite::kObjects, static_cast<int64_t>(counts.allocated.objects));
    add(place_of(key.place), stats::suite::kBytes, static_cast<int64_t>(counts.allocated.bytes));
  }
  for (const auto& [place, work] : work_so_far()) {
    add(place, stats::suite::kBytecodes, work.bytecodes);
    add(place, stats::suite::kBulk, work.bulk);
  }
  for (const auto& [key, count] : lasting<ThrowRows>()) {
    add(place_of(key.place), stats::suite::kThrows, static_cast<int64_t>(count));
  }
  for (const PlaceId place : lasting<Tally>().thread_starts) add(place_of(place), stats::suite::kThreads, 1);
  return lines;
}

bool is_test_class_initializer(const MethodRecord& method) {
  const auto outermost = [](std::string_view name) { return name.substr(0, name.find('$')); };
  return method.name == "<clinit>" && outermost(method.owner) == outermost(lasting<Tally>().test_class);
}

// Adds it to `new_methods` if this fork has not named it yet.
uint32_t number_method(MethodId id, std::string_view other_file, std::vector<std::string>& new_methods) {
  auto& numbers = lasting<Tally>().method_numbers;
  const auto [entry, is_new] = numbers.try_emplace({id, other_file}, numbers.size());
  if (const MethodRecord& method = method_record(id); is_new) {
    new_methods.insert(new_methods.end(), {method.owner, method.name, method.descriptor,
                                           other_file.empty() ? method.file : std::string(other_file)});
  }
  return entry->second;
}

}  // namespace

void prepare_tallies() {
  profiling.has_flat_stacks = true;
  profiling.is_scaffolding = is_scaffolding;
  profiling.is_charged = is_charged_thread;
  profiling.bytecodes = true;
  watch_bytecodes();
  watch_allocations(true);
  watch_throws();
  events::thread_starting.listen(note_thread_start);
}

void name_test_class(std::string name) { lasting<Tally>().test_class = std::move(name); }

void begin_share(int socket, Share next) {
  auto& tally = lasting<Tally>();
  const Share share = std::exchange(tally.share, next);
  std::vector<TallyLine> lines;
  std::vector<std::string> new_methods;
  for (const auto& [key, now] : counts_so_far()) {
    const Counts before = std::exchange(tally.sent[key], now);
    const StackNode node = stack_node(key.stack);
    if (now == before || share == Share::none || is_test_class_initializer(method_record(node.method))) continue;
    const ChargedLine where = describe_line(key.line);
    TallyLine& line = lines.emplace_back(TallyLine{number_method(node.method, where.other_file, new_methods),
                                                   where.number, node.parent != kNoStack ? Share::setup : share});
    for (size_t i = 0; i < now.size(); ++i) line.counts[i] = now[i] - before[i];
  }
  if (lines.empty()) return;
  stats::send_message(socket, stats::suite::Topic::methods, stats::suite::pack_fields(new_methods));
  stats::send_message(socket, stats::suite::Topic::tally, stats::bytes_of(lines));
}

bool is_counting() { return lasting<Tally>().share != Share::none; }

}  // namespace peep::vm::suite
