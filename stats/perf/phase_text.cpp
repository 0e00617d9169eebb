#include "stats/perf/phase_text.h"

#include <algorithm>

#include "stats/plumbing/json_writer.h"
#include "stats/plumbing/text.h"

namespace peep::stats {
namespace {

constexpr std::pair<PhaseKind, const char*> kPhaseKinds[] = {
    {PhaseKind::mutator, "mutator"}, {PhaseKind::gc, "gc"}, {PhaseKind::merged, "merged"}};
constexpr std::pair<PhaseValue PhaseSummary::*, const char*> kPhaseFigures[] = {{&PhaseSummary::total, "total"},
                                                                                {&PhaseSummary::min, "min"},
                                                                                {&PhaseSummary::max, "max"},
                                                                                {&PhaseSummary::last, "last"}};

const char* failure_word(PhaseValue value) {
  return value.status == PhaseValue::Status::contended ? "CONTENDED" : "OVERFLOWED";
}

std::string phase_value_text(PhaseValue value) {
  if (value.status == PhaseValue::Status::counted) return std::to_string(value.count);
  return value.status == PhaseValue::Status::absent ? "-" : failure_word(value);
}

JsonValue phase_value_json(PhaseValue value) {
  if (value.status == PhaseValue::Status::counted) return value.count;
  return value.status == PhaseValue::Status::absent ? JsonValue(nullptr) : failure_word(value);
}

std::string column_heading(const PhaseResult& event) {
  return escape_for_terminal(event.name).append(event.counter.is_scaled() ? " (scaled)" : "");
}

void append_label(std::string& table, std::string label) {
  label.resize(14, ' ');
  table += label;
}

void append_cell(std::string& table, const PhaseResult& event, const std::string& text) {
  const size_t width = std::max<size_t>({column_heading(event).size(), text.size(), 14});
  table.append(2 + width - text.size(), ' ').append(text);
}

void append_notes(std::string& table, const PhaseResult& event) {
  const auto note = [&](std::string_view text, std::string_view more = {}) {
    table.append(escape_for_terminal(event.name)).append(": ").append(text).append(more).append("\n");
  };
  if (!event.problem.empty()) return note("UNAVAILABLE: ", event.problem);
  if (event.counter.is_scaled()) note("the data was scaled, because it had a physical counter only part of the time");
  if (event.is_narrowed_to_user_mode) note("user mode only (see /proc/sys/kernel/perf_event_paranoid)");
}

void write_event_members(JsonWriter& json, const PhaseResult& event) {
  if (!event.problem.empty()) return json.members({{"status", "UNAVAILABLE"}, {"reason", event.problem}});
  const PhaseValue total = event.counter.summary(PhaseKind::merged).total;
  json.members({{"status", total.status == PhaseValue::Status::counted ? "OK" : phase_value_json(total)},
                {"scaled", event.counter.is_scaled()},
                {"user_only", event.is_narrowed_to_user_mode}});
  for (const auto& [kind, kind_name] : kPhaseKinds) {
    const PhaseSummary summary = event.counter.summary(kind);
    json.name(kind_name).begin_object();
    json.member("phases", summary.phases);
    for (const auto& [figure, name] : kPhaseFigures) json.member(name, phase_value_json(summary.*figure));
    json.end();
  }
  if (event.counter.every_phase().empty()) return;
  json.name("phases").begin_array();
  for (const PhaseValue value : event.counter.every_phase()) json.value(phase_value_json(value));
  json.end();
}

}  // namespace

std::string format_phase_table(std::span<const PhaseResult> events) {
  std::string table;
  append_label(table, "");
  for (const PhaseResult& event : events) append_cell(table, event, column_heading(event));
  table += "\n";
  for (const auto& [kind, kind_name] : kPhaseKinds) {
    for (const auto& [figure, name] : kPhaseFigures) {
      append_label(table, std::string(kind_name).append(" ").append(name));
      for (const PhaseResult& event : events) {
        append_cell(table, event,
                    event.problem.empty() ? phase_value_text(event.counter.summary(kind).*figure) : "UNAVAILABLE");
      }
      table += "\n";
    }
  }
  for (const PhaseResult& event : events) append_notes(table, event);
  return table;
}

void write_phase_members(JsonWriter& json, std::span<const PhaseResult> events) {
  for (const PhaseResult& event : events) {
    json.name(event.name).begin_object();
    write_event_members(json, event);
    json.end();
  }
}

}  // namespace peep::stats
