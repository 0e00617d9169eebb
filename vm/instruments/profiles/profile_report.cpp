#include "vm/instruments/profiles/profile_report.h"

#include <fmt/core.h>

#include <charconv>
#include <limits>

#include "vm/instruments/profiles/allocations.h"
#include "vm/instruments/profiles/bytecodes.h"
#include "vm/instruments/profiles/locks.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/instruments/profiles/throws.h"
#include "vm/instruments/profiles/time.h"
#include "vm/instruments/requests/json_list.h"

namespace peep::vm {
namespace {

constexpr std::string_view kNextRow = ",\n    ";

// Lists only the methods and stacks that some row names. A report can have millions of rows, so they go straight
// into one string.
class ProfileWriter {
 public:
  explicit ProfileWriter(std::string& out) : out_(out) {}

  void write() {
    out_ += ",\n  \"profiles\": {";
    if (profiling.time) write_profile("time", &ProfileWriter::write_time);
    if (profiling.locks) write_profile("locks", &ProfileWriter::write_locks);
    if (profiling.bytecodes) write_profile("bytecodes", &ProfileWriter::write_bytecodes);
    if (profiling.throws) write_profile("throws", &ProfileWriter::write_throws);
    // The exit's own collection comes last, so that it is in no other profile.
    if (profiling.allocations) write_profile("alloc", &ProfileWriter::write_allocations);
    out_.append("},\n  \"methods\": ").append(methods_.array()).append(",\n  \"stacks\": ").append(stacks_.array());
  }

 private:
  void write_profile(std::string_view name, void (ProfileWriter::*write_rows)()) {
    out_.append(out_.back() == '{' ? "\"" : ",\n  \"").append(name).append("\": [");
    (this->*write_rows)();
    out_ += out_.back() == '[' ? "]" : "}]";
  }

  int method_index(MethodId id) {
    const size_t known = method_indices_.size();
    const uint32_t index = method_indices_.number_of(id);
    if (index == known) {
      const MethodRecord& method = method_record(id);
      methods_.add(fmt::format(R"({{"class": {}, "name": {}, "descriptor": {}, "file": {}}})",
                               stats::json_string(method.owner), stats::json_string(method.name),
                               stats::json_string(method.descriptor), stats::json_string(method.file)));
    }
    return static_cast<int>(index);
  }

  int stack_index(StackId stack) {
    if (stack == kNoStack) return -1;
    if (!stack_indices_.contains(stack)) {
      const StackNode node = stack_node(stack);
      const int parent = stack_index(node.parent);
      stacks_.add(fmt::format("[{}, {}]", parent, method_index(node.method)));
    }
    return static_cast<int>(stack_indices_.number_of(stack));
  }

  void begin_member(std::string_view name) {
    if (out_.back() != '{') out_ += ',';
    out_.append("\"").append(name).append("\":");
  }

  void number(std::string_view name, int64_t value) {
    begin_member(name);
    char digits[std::numeric_limits<int64_t>::digits10 + 2];
    out_.append(digits, std::to_chars(digits, std::end(digits), value).ptr - digits);
  }

  void text(std::string_view name, std::string_view value) {
    begin_member(name);
    out_ += stats::json_string(value);
  }

  void source_line(LineId id) {
    const ChargedLine line = describe_line(id);
    number("line", line.number);
    if (!line.other_file.empty()) text("file", line.other_file);
  }

  void site(std::string_view name, MethodId method, LineId line) {
    begin_member(name);
    out_ += '{';
    number("method", method_index(method));
    source_line(line);
    out_ += '}';
  }

  // Also ends the row before.
  void begin_row(const Place& place) {
    out_ += out_.back() == '[' ? "\n{" : "},\n{";
    number("stack", stack_index(place.stack));
    source_line(place.line);
    // Linkage and the bottom of a stack begin with this mark too.
    const bool is_only_mark = place.via == kGeneratedCode && (place.is_linkage != 0 || place.stack == kNoStack);
    if (place.via != kNoMethod && !is_only_mark) number("via", method_index(place.via));
    if (place.is_linkage != 0) out_ += R"(,"linkage":true)";
  }

  void write_allocations() {
    count_live_objects();
    for (const auto& [key, counts] : lasting<AllocationRows>()) {
      begin_row(place_of(key.place));
      text("class", name_text(key.cls));
      number("objects", counts.allocated.objects);
      number("bytes", counts.allocated.bytes);
      number("survived_objects", counts.survived.objects);
      number("survived_bytes", counts.survived.bytes);
      number("live_objects", counts.live.objects);
      number("live_bytes", counts.live.bytes);
    }
  }

  void write_bytecodes() {
    constexpr size_t kUsualRowBytes = 80;
    WorkRows rows = finish_bytecodes();
    out_.reserve(out_.size() + rows.size() * kUsualRowBytes);
    for (const auto& [place, work] : rows) {
      if (work.bytecodes == 0 && work.calls == 0) continue;
      begin_row(place);
      number("bytecodes", work.bytecodes);
      number("calls", work.calls);
    }
  }

  void write_throws() {
    for (const auto& [key, count] : lasting<ThrowRows>()) {
      if (count == 0) continue;
      begin_row(place_of(key.place));
      text("class", name_text(key.cls));
      number("throws", count);
      if (key.catcher != kNoMethod) site("catch", key.catcher, key.catch_line);
    }
  }

  void write_locks() {
    finish_locks();
    for (const auto& [key, counts] : lasting<LockRows>()) {
      begin_row(place_of(key.place));
      text("class", name_text(key.cls));
      text("kind", key.kind == LockKind::monitor ? "monitor" : "lock");
      number("acquisitions", counts.acquisitions);
      number("blocked", counts.blocked);
      number("held_nanos", counts.held_nanos);
      if (key.waiter != LockKey::kNone) text("waiter", name_text(key.waiter));
      if (key.holder != LockKey::kNone) text("holder", name_text(key.holder));
      if (key.holder_place == LockKey::kNone) continue;
      const Place& held_at = place_of(key.holder_place);
      if (held_at.stack != kNoStack) site("holder_site", held_at.charged_method(), held_at.line);
    }
  }

  void write_time() {
    take_time_sample();
    for (const auto& [place, spent] : lasting<TimeRows>()) {
      begin_row(place_of(place));
      number("samples", spent.samples);
      number("nanos", spent.nanos);
    }
  }

  std::string& out_;
  Numbering<int32_t, bool> method_indices_, stack_indices_;
  JsonList methods_{kNextRow}, stacks_{kNextRow};
};

}  // namespace

void finish_profile_report(std::string& out) { ProfileWriter(out).write(); }

}  // namespace peep::vm
