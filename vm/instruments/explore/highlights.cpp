#include "vm/instruments/explore/highlights.h"

#include <algorithm>
#include <map>
#include <set>

#include "vm/instruments/explore/story.h"
#include "vm/instruments/explore/variable_map.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/events.h"

namespace peep::vm::explore {
namespace {

constexpr size_t kMostVariables = 1 << 18, kMostReaders = 8, kAtEachEnd = 24;

struct StepTaken {
  uint64_t number = 0, turn = 0;
  uint32_t thread = 0;
};

// One thread's.
struct Reads {
  StepTaken first, last;
  uint32_t thread() const { return last.thread; }
};

struct Meetings {
  StepTaken write;
  Reads before_write;           // the writer's
  std::vector<Reads> reads;     // since that write
  bool may_be_retried = false;  // it is a highlight, and a compare-and-set, which may have failed
};

struct Outline {
  VariableMap<Meetings> variables;
  std::map<uint64_t, std::set<uint64_t>> by_turn;
  std::unordered_map<uint32_t, std::pair<Point, uint64_t>> put_off;  // by thread, with the step's number

  void highlight(const StepTaken& step) {
    if (step.number == 0) return;
    std::set<uint64_t>& numbers = by_turn[step.turn];
    numbers.insert(step.number);
    if (numbers.size() > 2 * kAtEachEnd) numbers.erase(std::next(numbers.begin(), kAtEachEnd));
  }
  void highlight(const Reads& reads) {
    highlight(reads.first);
    highlight(reads.last);
  }
};

bool can_be_told(const Point& point) {
  const bool is_access = point.kind == Point::Kind::read || point.writes();
  const bool is_settled = point.field != nullptr && point.field->is(acc::kFinal) && !point.is_subjects;
  return is_access && !is_settled && !point.is_housekeeping && (point.is_subjects || run->running->context != 0);
}

void take_step(const Point& point, uint64_t number) {
  const Variable variable = variable_of(point, current_thread->stack.fp);
  if (!variable) return;
  auto& outline = lasting<Outline>();
  if (outline.variables.size() == kMostVariables) outline.variables.clear();
  Meetings& meetings = outline.variables[variable];
  const StepTaken now{number, run->outcome.switches, run->running->actor_id()};
  const auto own = std::ranges::find(meetings.reads, now.thread, &Reads::thread);
  const Reads own_reads = own != meetings.reads.end() ? *own : Reads{};
  bool has_met = false;
  const auto meet = [&](const StepTaken& earlier, const Reads& with_it) {
    if (earlier.number == 0 || earlier.thread == now.thread || !is_worth_telling()) return;
    has_met = true;
    for (const StepTaken& step : {earlier, now}) outline.highlight(step);
    for (const Reads& reads : {with_it, own_reads}) outline.highlight(reads);
  };

  if (point.writes()) {
    meet(meetings.write, meetings.before_write);
    for (const Reads& reads : meetings.reads) meet(reads.last, reads);
    if (meetings.may_be_retried && meetings.write.thread == now.thread) outline.highlight(now);
    meetings = {now, own_reads, {}, has_met && point.kind == Point::Kind::update};
  } else if (own != meetings.reads.end()) {
    own->last = now;
  } else {
    // A final field is news only to one who reads it too early.
    if (point.field == nullptr || !point.field->is(acc::kFinal)) meet(meetings.write, meetings.before_write);
    if (meetings.reads.size() == kMostReaders) meetings.reads.erase(meetings.reads.begin());
    meetings.reads.push_back({now, now});
  }
}

void take_step_put_off() {
  if (run->phase != Run::Phase::scheduled) return;
  if (const auto step = lasting<Outline>().put_off.extract(run->running->id()))
    take_step(step.mapped().first, step.mapped().second);
}

}  // namespace

void begin_outline() {
  events::slice_began.listen(take_step_put_off);
  events::objects_moving.listen(
      [](const gc::Fates& fates) { lasting<Outline>().variables.follow(fates, [](Meetings& /*kept*/) {}); });
}

void outline_step(const Point& point, bool is_switched_out) {
  if (!can_be_told(point)) return;
  if (!is_switched_out) return take_step(point, run->step_number);
  lasting<Outline>().put_off[run->running->id()] = {point, run->step_number};
}

std::vector<uint64_t> highlights() {
  std::vector<uint64_t> all;
  for (const auto& [turn, numbers] : lasting<Outline>().by_turn) all.insert(all.end(), numbers.begin(), numbers.end());
  std::ranges::sort(all);
  return all;
}

}  // namespace peep::vm::explore
