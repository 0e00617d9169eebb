#include "stats/perf/phase_text.h"

#include <algorithm>

#include "stats/plumbing/text.h"

namespace peep::stats {
namespace {

constexpr std::pair<PhaseKind, const char*> kPhaseKinds[] = {
    {PhaseKind::mutator, "mutator"}, {PhaseKind::gc, "gc"}, {PhaseKind::merged, "merged"}};
constexpr std::pair<PhaseValue PhaseSummary::*, const char*> kPhaseFigures[] = {{&PhaseSummary::total, "total"},
                                                                                {&PhaseSummary::min, "min"},
                                                                                {&PhaseSummary::max, "max"},
                                                                                {&PhaseSummary::last, "last"}};

std::string phase_value_text(PhaseValue value, bool as_json) {
  if (value.status == PhaseValue::Status::counted) return std::to_string(value.count);
  if (value.status == PhaseValue::Status::absent) return as_json ? "null" : "-";
  const char* word = value.status == PhaseValue::Status::contended ? "CONTENDED" : "OVERFLOWED";
  return as_json ? json_string(word) : word;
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

void append_member(std::string& json, std::string_view name, std::string_view value) {
  if (json.back() != '{') json += ", ";
  json.append("\"").append(name).append("\": ").append(value);
}

void append_event_members(std::string& json, const PhaseResult& event) {
  if (!event.problem.empty()) {
    append_member(json, "status", "\"UNAVAILABLE\"");
    return append_member(json, "reason", json_string(event.problem));
  }
  const PhaseValue total = event.counter.summary(PhaseKind::merged).total;
  append_member(json, "status", total.status == PhaseValue::Status::counted ? "\"OK\"" : phase_value_text(total, true));
  append_member(json, "scaled", event.counter.is_scaled() ? "true" : "false");
  append_member(json, "user_only", event.is_narrowed_to_user_mode ? "true" : "false");
  for (const auto& [kind, kind_name] : kPhaseKinds) {
    const PhaseSummary summary = event.counter.summary(kind);
    append_member(json, kind_name, "{");
    append_member(json, "phases", std::to_string(summary.phases));
    for (const auto& [figure, name] : kPhaseFigures) append_member(json, name, phase_value_text(summary.*figure, true));
    json += "}";
  }
  if (event.counter.every_phase().empty()) return;
  append_member(json, "phases", "[");
  for (const PhaseValue value : event.counter.every_phase()) {
    json.append(json.back() == '[' ? "" : ", ").append(phase_value_text(value, true));
  }
  json += "]";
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
        append_cell(
            table, event,
            event.problem.empty() ? phase_value_text(event.counter.summary(kind).*figure, false) : "UNAVAILABLE");
      }
      table += "\n";
    }
  }
  for (const PhaseResult& event : events) append_notes(table, event);
  return table;
}

std::string format_phase_json(std::span<const PhaseResult> events) {
  std::string json = "{";
  for (const PhaseResult& event : events) {
    json.append(json.size() == 1 ? "\n    " : ",\n    ").append(json_string(event.name)).append(": {");
    append_event_members(json, event);
    json += "}";
  }
  return json + "\n  }";
}

}  // namespace peep::stats
