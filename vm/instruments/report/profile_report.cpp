#include "vm/instruments/report/profile_report.h"

#include <array>
#include <vector>

#include "stats/publishing/report_file.h"
#include "vm/instruments/lifetimes/lifetimes.h"
#include "vm/instruments/profiles/allocations.h"
#include "vm/instruments/profiles/births.h"
#include "vm/instruments/profiles/bytecodes.h"
#include "vm/instruments/profiles/locks.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/throws.h"
#include "vm/instruments/profiles/time.h"

namespace peep::vm {
namespace {

constexpr stats::JsonLayout kProfiles = {.comma = ",\n  "};
constexpr stats::JsonLayout kRows = {.before_first = "\n", .comma = ",\n"};
// With no spaces, since there can be millions.
constexpr stats::JsonLayout kRow = {.comma = ",", .colon = ":"};

// Lists only the methods and stacks that some row names.
class ProfileReport {
 public:
  explicit ProfileReport(std::string& out) : out_(out), json_(stats::continue_report(out)) {}

  void write() {
    json_.name("profiles").begin_object(kProfiles);
    if (profiling.time) write_profile("time", &ProfileReport::write_time);
    if (profiling.locks) write_profile("locks", &ProfileReport::write_locks);
    if (profiling.bytecodes) write_profile("bytecodes", &ProfileReport::write_bytecodes);
    if (profiling.throws) write_profile("throws", &ProfileReport::write_throws);
    if (profiling.allocations) write_profile("alloc", &ProfileReport::write_allocations);
    if (profiling.lifetimes) write_profile("lifetimes", &ProfileReport::write_lifetimes);
    json_.end();
    write_methods();
    write_stacks();
  }

 private:
  void write_profile(std::string_view name, void (ProfileReport::*write_rows)()) {
    json_.name(name).begin_array(kRows);
    (this->*write_rows)();
    json_.end();
  }

  void write_methods() {
    json_.name("methods").begin_array(stats::kReportArray);
    for (const MethodId id : methods_) {
      const MethodRecord& method = method_record(id);
      json_.object(
          {{"class", method.owner}, {"name", method.name}, {"descriptor", method.descriptor}, {"file", method.file}});
    }
    json_.end();
  }

  void write_stacks() {
    json_.name("stacks").begin_array(stats::kReportArray);
    for (const std::array<int, 2>& parent_and_method : stacks_) json_.array(parent_and_method);
    json_.end();
  }

  int method_index(MethodId id) {
    const uint32_t index = method_indices_.number_of(id);
    if (index == methods_.size()) methods_.push_back(id);
    return static_cast<int>(index);
  }

  int stack_index(StackId stack) {
    if (stack == kNoStack) return -1;
    if (stack_indices_.size() <= static_cast<size_t>(stack)) stack_indices_.resize(stack + 1, -1);
    if (stack_indices_[stack] < 0) {
      const StackNode node = stack_node(stack);
      const int parent = stack_index(node.parent);
      stack_indices_[stack] = static_cast<int>(stacks_.size());
      stacks_.push_back({parent, method_index(node.method)});
    }
    return stack_indices_[stack];
  }

  void source_line(LineId id) {
    const ChargedLine line = describe_line(id);
    json_.member("line", line.number);
    if (!line.other_file.empty()) json_.member("file", line.other_file);
  }

  void site(std::string_view name, MethodId method, LineId line, StackId stack = kNoStack) {
    json_.name(name).begin_object(kRow);
    json_.member("method", method_index(method));
    source_line(line);
    if (stack != kNoStack) json_.member("stack", stack_index(stack));
    json_.end();
  }

  void begin_row(const Place& place) {
    json_.begin_object(kRow);
    json_.member("stack", stack_index(place.stack));
    source_line(place.line);
    // Linkage and the bottom of a stack begin with this mark too.
    const bool is_only_mark = place.via == kGeneratedCode && (place.is_linkage() || place.stack == kNoStack);
    if (place.via != kNoMethod && !is_only_mark) json_.member("via", method_index(place.via));
    if (place.is_linkage()) json_.member("linkage", true);
  }

  void begin_allocation_row(const AllocationKey& key, const Volume& allocated) {
    begin_row(place_of(key.place));
    json_.members({{"class", name_text(key.cls)}, {"objects", allocated.objects}, {"bytes", allocated.bytes}});
  }

  void write_allocations() {
    count_live_objects();
    for (const auto& [key, counts] : lasting<AllocationRows>()) {
      begin_allocation_row(key, counts.allocated);
      json_.member("survived_objects", counts.survived.objects);
      json_.member("survived_bytes", counts.survived.bytes);
      json_.member("live_objects", counts.live.objects);
      json_.member("live_bytes", counts.live.bytes);
      json_.end();
    }
  }

  void write_lifetimes() {
    const std::vector<lifetimes::LifeCounts> rows = lifetimes::counts_so_far();
    for (const auto& [key, counts] : lasting<AllocationRows>()) {
      const lifetimes::LifeCounts& lives = rows[counts.number];
      begin_allocation_row(key, counts.allocated);
      json_.members({{"died_objects", lives.died},
                     {"age_kib", static_cast<uint64_t>((lives.age_bytes + gc::kKiB / 2) / gc::kKiB)},
                     {"promoted_bytes", lives.promoted_bytes},
                     {"peak_bytes", lives.peak_bytes},
                     {"unread_objects", lives.unread.objects},
                     {"unread_bytes", lives.unread.bytes},
                     {"local_objects", lives.local.objects},
                     {"local_bytes", lives.local.bytes},
                     {"jit_bytes", lives.jit_bytes}});
      json_.end();
    }
  }

  void write_bytecodes() {
    constexpr size_t kUsualRowBytes = 90;
    WorkRows rows = work_so_far();
    out_.reserve(out_.size() + rows.size() * kUsualRowBytes);
    for (const auto& [place, work] : rows) {
      if (work.bytecodes == 0 && work.calls == 0 && work.bulk == 0) continue;
      begin_row(place);
      json_.member("bytecodes", work.bytecodes);
      json_.member("calls", work.calls);
      json_.member("bulk", work.bulk);
      json_.end();
    }
  }

  void write_throws() {
    for (const auto& [key, count] : lasting<ThrowRows>()) {
      if (count == 0) continue;
      begin_row(place_of(key.place));
      json_.member("class", name_text(key.cls));
      json_.member("throws", count);
      if (key.catcher != kNoMethod) site("catch", key.catcher, key.catch_line);
      json_.end();
    }
  }

  void write_locks() {
    for (const auto& [key, counts] : locks_so_far()) {
      begin_row(place_of(key.place));
      json_.member("class", name_text(key.cls));
      json_.member("kind", name_of(key.kind));
      json_.member("acquisitions", counts.acquisitions);
      json_.member("blocked", counts.blocked);
      json_.member("held_nanos", counts.held_nanos);
      json_.member("waited_nanos", counts.waited_nanos);
      if (key.waiter != LockKey::kNone) json_.member("waiter", name_text(key.waiter));
      if (key.holder != LockKey::kNone) json_.member("holder", name_text(key.holder));
      if (key.holder_place != LockKey::kNone) {
        const Place& held_at = place_of(key.holder_place);
        if (held_at.stack != kNoStack) site("holder_site", held_at.charged_method(), held_at.line, held_at.stack);
      }
      json_.end();
    }
  }

  void write_time() {
    for (const auto& [place, spent] : lasting<TimeRows>()) {
      begin_row(place_of(place));
      json_.member("samples", spent.samples);
      json_.member("nanos", spent.nanos);
      json_.end();
    }
  }

  std::string& out_;
  stats::JsonWriter json_;
  Numbering<int32_t, bool> method_indices_;
  std::vector<int> stack_indices_;  // by id; -1 for one that no row has named
  // By index.
  std::vector<MethodId> methods_;
  std::vector<std::array<int, 2>> stacks_;
};

}  // namespace

void write_profile_report(std::string& out) { ProfileReport(out).write(); }

}  // namespace peep::vm
