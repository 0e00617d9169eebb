#include "vm/instruments/profiles/bytecodes.h"

#include <algorithm>
#include <memory_resource>
#include <set>
#include <tuple>

#include "interp/translate/translation.h"
#include "vm/instruments/profiles/bulk.h"
#include "vm/instruments/profiles/counting.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

// Plus its kind, this stands for the id of any lumped plan.
constexpr uint32_t kLumpedPlans = 1U << 31;

struct ByContents {
  bool operator()(const CountingPlan& one, const CountingPlan& other) const {
    return std::tie(one.scopes, one.stretch_count, one.pieces, one.stops, one.side_exits) <
           std::tie(other.scopes, other.stretch_count, other.pieces, other.stops, other.side_exits);
  }
};

struct Plans {
  std::set<CountingPlan, ByContents> distinct;
  std::vector<const CountingPlan*> by_id;
};

struct CountsKey {
  PlaceId place;
  uint32_t plan;
  bool operator==(const CountsKey&) const = default;
};
using AllCounts = Numbering<CountsKey, uint64_t*>;

struct AbandonedKey {
  PlaceId place;
  uint32_t plan, stop;
  bool operator==(const AbandonedKey&) const = default;
};
using AbandonedCounts = Numbering<AbandonedKey, int64_t>;

uint64_t shares_with(const Place& place, const CountingPlan& plan) {
  const bool is_settled = plan.is_lumped && (place.is_linkage() || place.via != kGeneratedCode);
  if (!is_settled) return 0;
  return place.is_linkage() ? CountingPlan::kPlainLumped : plan.kind;
}

uint64_t* counts_for(PlaceId place, const CountingPlan& plan) {
  uint64_t*& counts = lasting<AllCounts>()[{place, plan.is_lumped ? kLumpedPlans + plan.kind : plan.id}];
  if (counts == nullptr) {
    const size_t count = plan.is_lumped ? 2 : plan.stretch_count;
    void* memory =
        lasting<std::pmr::monotonic_buffer_resource>().allocate((1 + count) * sizeof(uint64_t), alignof(uint64_t));
    counts = static_cast<uint64_t*>(memory) + 1;
    counts[-1] = shares_with(place_of(place), plan) << 32 | place;
    std::fill_n(counts, count, 0);
  }
  return counts;
}

const CountingPlan& plan_of(const Code& code) { return *static_cast<const CountingPlan*>(code.annex); }

// Null if the frame stands before a counting instruction.
const CountingPlan::Stop* stop_of(const Code& code, const void* pc) {
  const uint32_t offset = code.site_at(pc).offset;
  const auto stop = std::ranges::lower_bound(plan_of(code).stops, offset, {}, &CountingPlan::Stop::offset);
  return stop != plan_of(code).stops.end() && stop->offset == offset ? &*stop : nullptr;
}

int64_t bytecodes_after(const CountingPlan& plan, const CountingPlan::Stop& stop) {
  int64_t total = 0;
  for (const CountingPlan::Piece& piece : plan.pieces_after(stop)) total += piece.bytecodes;
  return total;
}

template <class Visit>
void for_each_counted_frame(FrameRange frames, Visit visit) {
  for (Frame frame = frames.top; frame.fp != frames.floor; frame = frame.caller()) {
    if (const Code* code = frame.code()) visit(frame, *code);
  }
}

Place scope_start(const CountingPlan& plan, uint8_t scope, const Place& frame_start) {
  if (scope == 0) return frame_start;
  const CountingPlan::Scope& inlined = plan.scopes[scope];
  return scope_start(plan, inlined.caller, frame_start).at_line(inlined.caller_line).entering(inlined.method);
}

// Adds pieces of one plan, whose frames started at one place.
class WorkAdder {
 public:
  WorkAdder(WorkRows& rows, const CountingPlan& plan, PlaceId start)
      : rows_(rows), plan_(plan), start_(place_of(start)) {}

  void add(const CountingPlan::Piece& piece, int64_t times) {
    if (times == 0) return;
    if (piece.scope != scope_ || piece.line != line_ || work_ == nullptr) {
      if (piece.scope != scope_ && !plan_.is_lumped) scope_start_ = scope_start(plan_, piece.scope, start_);
      work_ = &rows_[scope_start_.at_line(piece.line)];
      scope_ = piece.scope;
      line_ = piece.line;
    }
    work_->bytecodes += times * piece.bytecodes;
    work_->calls += times * piece.calls;
  }

 private:
  WorkRows& rows_;
  const CountingPlan& plan_;
  Place start_;
  Place scope_start_ = start_;
  uint8_t scope_ = 0;
  LineId line_ = 0;
  Work* work_ = nullptr;
};

void add_counts(WorkRows& rows, const CountingPlan& plan, PlaceId start, const uint64_t* counts) {
  static std::vector<int64_t> exits_before;  // by piece
  exits_before.assign(plan.pieces.size(), 0);
  for (const auto& [stretch, from] : plan.side_exits) {
    if (counts[stretch] != 0 && from.piece < plan.pieces.size() && plan.pieces[from.piece].stretch == from.stretch) {
      exits_before[from.piece] += static_cast<int64_t>(counts[stretch]);
    }
  }
  WorkAdder adder(rows, plan, start);
  int64_t times = 0;
  for (size_t index = 0; index < plan.pieces.size(); ++index) {
    const uint32_t stretch = plan.pieces[index].stretch;
    if (index == 0 || plan.pieces[index - 1].stretch != stretch) times = static_cast<int64_t>(counts[stretch]);
    adder.add(plan.pieces[index], times -= exits_before[index]);
  }
}

// For the running thread's innermost frame, which starts or goes on in another translation.
void count_frame_by(const CountingPlan& plan) {
  Thread& thread = *current_thread;
  notes_of(thread, thread.stack.fp) = notes_of_counts(counts_for(innermost_frame_place(thread), plan));
}

// The frame will not go on from where it stands; or, with -1, it will after all.
void note_abandoned(const Thread& thread, Frame frame, int64_t times = 1) {
  const Code& code = *frame.code();
  const CountingPlan::Stop* stop = stop_of(code, frame.pc);
  if (stop == nullptr) return;
  executed_bytecodes -= times * bytecodes_after(plan_of(code), *stop);
  const auto stop_number = static_cast<uint32_t>(stop - plan_of(code).stops.data());
  const PlaceId place = notes_of_counts(notes_of(thread, frame.fp).counts).place;
  lasting<AbandonedCounts>()[{place, plan_of(code).id, stop_number}] += times;
}

void note_all_abandoned(const Thread& thread, FrameRange frames, int64_t times) {
  for_each_counted_frame(frames, [&](Frame frame, const Code& /*code*/) { note_abandoned(thread, frame, times); });
}

}  // namespace

std::span<const CountingPlan::Piece> CountingPlan::pieces_after(const Stop& stop) const {
  const auto first = pieces.begin() + stop.piece;
  return {first, std::find_if(first, pieces.end(), [&](const Piece& piece) { return piece.stretch != stop.stretch; })};
}

void watch_bytecodes() {
  Stack::all_have_notes = true;
  watch_bulk_work();
  events::translating.listen([](Translation& translation) {
    translation.add(std::make_unique<Counting>(translation.graph(), translation.assembler()));
  });
  events::frame_moved.listen([](const Code& code) { count_frame_by(plan_of(code)); });
  events::frame_interrupted.listen([](const Frame& frame) { note_abandoned(*current_thread, frame); });
  events::unmounting.listen([](const FrameRange& frames) { note_all_abandoned(*current_thread, frames, 1); });
  events::remounted.listen([](const FrameRange& frames) { note_all_abandoned(*current_thread, frames, -1); });
}

CountingPlan begin_counting_plan(std::span<const Code::Scope> scopes) {
  CountingPlan plan;
  for (const Code::Scope& scope : scopes) {
    if (scope.body == nullptr) {
      plan.scopes.push_back({kGeneratedCode, scope.caller, false, -1});
      continue;
    }
    const MethodId method = method_id(scope.body->method);
    const bool has_caller_line = !plan.scopes.empty() && plan.scopes[scope.caller].has_lines;
    const LineId line = has_caller_line ? charged_line(*scopes[scope.caller].body, scope.caller_bci) : -1;
    plan.scopes.push_back({method, scope.caller, method_record(method).is_in_focus, line});
  }
  const auto is_linkage = [](const CountingPlan::Scope& scope) { return method_record(scope.method).is_linkage; };
  plan.is_lumped = std::ranges::none_of(plan.scopes, &CountingPlan::Scope::has_lines) &&
                   (scopes.size() == 1 || plan.scopes[0].method != kGeneratedCode) &&
                   (is_linkage(plan.scopes[0]) || std::ranges::none_of(plan.scopes, is_linkage));
  if (plan.is_lumped && !is_linkage(plan.scopes[0])) plan.kind = CountingPlan::kPlainLumped;
  return plan;
}

const CountingPlan& finish_counting_plan(CountingPlan&& plan) {
  auto& plans = lasting<Plans>();
  plan.id = plans.by_id.size();
  const auto [kept, is_new] = plans.distinct.insert(std::move(plan));
  if (is_new) plans.by_id.push_back(&*kept);
  return *kept;
}

int64_t bytecodes_counted_ahead(FrameRange frames) {
  int64_t total = 0;
  for_each_counted_frame(frames, [&](Frame frame, const Code& code) {
    if (const CountingPlan::Stop* stop = stop_of(code, frame.pc)) total += bytecodes_after(plan_of(code), *stop);
  });
  return total;
}

void note_entry(const CountingPlan& plan) {
  count_frame_by(plan);
  const Thread& thread = *current_thread;
  // A call from C++ has no return address of its own.
  const Frame caller = thread.stack.top().caller();
  if (caller.method() == nullptr) return;
  counts_by_call.insert(frame_return_address(thread.stack.fp), notes_of(thread, caller.fp).place, plan.id,
                        notes_of(thread, thread.stack.fp).counts);
}

WorkRows work_so_far() {
  for (const Thread* thread : live_threads()) note_all_abandoned(*thread, {thread->stack.top()}, 1);
  WorkRows rows;
  for (const auto& [key, counts] : lasting<AllCounts>()) {
    if (key.plan >= kLumpedPlans) {
      Work& work = rows[place_of(key.place)];
      work.bytecodes += static_cast<int64_t>(counts[CountingPlan::kLumpedBytecodes]);
      work.calls += static_cast<int64_t>(counts[CountingPlan::kLumpedCalls]);
      continue;
    }
    const CountingPlan& plan = *lasting<Plans>().by_id[key.plan];
    add_counts(rows, plan, key.place, counts);
  }
  for (const auto& [key, times] : lasting<AbandonedCounts>()) {
    const CountingPlan& plan = *lasting<Plans>().by_id[key.plan];
    WorkAdder adder(rows, plan, key.place);
    for (const CountingPlan::Piece& piece : plan.pieces_after(plan.stops[key.stop])) adder.add(piece, -times);
  }
  for (const Thread* thread : live_threads()) note_all_abandoned(*thread, {thread->stack.top()}, -1);
  for (const auto& [place, elements] : lasting<BulkRows>()) rows[place].bulk += elements;
  return rows;
}

}  // namespace peep::vm
