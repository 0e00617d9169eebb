#include "stats/answers/parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"

namespace peep::stats::answers {
namespace {

std::string describe_line(const json& place) {
  const std::string file = place.at("file").is_null() ? "Unknown Source" : text_at(place, "file");
  return place.at("line").is_null() ? file : fmt::format("{}:{}", file, number_at(place, "line"));
}

std::string describe_frame(const json& frame) {
  return fmt::format("{}.{}({})", text_at(frame, "class"), text_at(frame, "method"),
                     frame.at("native").get<bool>() ? "Native Method" : describe_line(frame));
}

std::string describe_thread(const json& thread) {
  return fmt::format(
      "thread \"{}\" #{}{}", text_at(thread, "name"), number_at(thread, "id"),
      thread.contains("java_id") ? fmt::format(" (virtual, Java id {})", number_at(thread, "java_id")) : "");
}

std::string describe_root(const json& root) {
  const std::string kind = text_at(root, "kind");
  if (kind == "static_field") return fmt::format("static field {}.{}", text_at(root, "class"), text_at(root, "field"));
  if (kind == "constant") return "a constant of class " + text_at(root, "class");
  if (kind == "class") return fmt::format("class {}, which is never unloaded", text_at(root, "class"));
  if (kind == "jni_global") return "a JNI global reference";
  if (kind == "global") return "one of the VM's own references";
  if (kind == "pending_reference") return "the VM's list of references to enqueue";
  if (kind == "module") return "the VM's table of modules";
  if (!root.contains("thread")) return "a " + kind;

  const std::string thread = describe_thread(root.at("thread"));
  if (kind == "local") return fmt::format("a local of {} in {}", describe_frame(root.at("frame")), thread);
  if (kind == "running_class") return fmt::format("{}, running in {}", describe_frame(root.at("frame")), thread);
  if (kind == "jni_local") return "a JNI local reference in " + thread;
  if (kind == "exception") return "the exception being thrown in " + thread;
  if (kind == "handle") return "the VM's own code in " + thread;
  return (kind == "monitor" ? "a monitor held by " : "the live ") + thread;
}

std::string describe_edge(const json& step) {
  if (step.contains("omitted")) return "... " + counted(number_at(step, "omitted"), "step");
  if (!step.contains("via")) return "=";
  const uint64_t times = number_at(step, "times");
  return text_at(step, "via") + (times == 1 ? "" : fmt::format(" x {}", times));
}

// For a step from an unmounted continuation.
std::string describe_holding_frame(const json& step) {
  return fmt::format("{} {}{}", text_at(step, "via") == "<local>" ? "a local of" : "running",
                     describe_frame(step.at("frame")),
                     step.contains("thread") ? " in " + describe_thread(step.at("thread")) : "");
}

}  // namespace

std::string text_at(const json& object, const char* key) {
  return escape_for_terminal(object.at(key).get<std::string>());
}

uint64_t number_at(const json& object, const char* key) { return object.at(key).get<uint64_t>(); }

std::string size_at(const json& object, const char* key) { return format_memory_size(object.at(key).get<double>()); }

const char* describe_scope(const json& answer) {
  return answer.value("since_mark", false) ? " born since the mark" : "";
}

std::string describe_strength(const json& group) {
  for (const auto& [key, holders] : kWeakerStrengths) {
    if (group.at("strength") == key) return fmt::format(", held only by {}", holders);
  }
  return "";
}

std::string describe_object(const json& object) {
  std::string text = text_at(object, "class");
  if (object.contains("length")) text.insert(text.find("[]") + 1, std::to_string(number_at(object, "length")));
  if (object.contains("name")) text += " " + text_at(object, "name");
  if (object.contains("text")) text += " \"" + text_at(object, "text") + "\"";
  return text;
}

std::string describe_root_and_steps(const json& path) {
  std::string text = fmt::format("  {}\n", describe_root(path.at("root")));
  size_t width = 0;
  for (const json& step : path.at("steps")) width = std::max(width, describe_edge(step).size());
  for (const json& step : path.at("steps")) {
    text += step.contains("omitted") ? fmt::format("    {}\n", describe_edge(step))
                                     : fmt::format("    {:{}}  {}, retains {}\n", describe_edge(step), width,
                                                   describe_object(step), number_at(step, "retained_bytes"));
    if (step.contains("frame")) text += fmt::format("    {:{}}  {}\n", "", width, describe_holding_frame(step));
  }
  return text;
}

std::string describe_place(const json& site) {
  if (site.contains("unrecorded")) return "before sites were recorded";
  std::string text = "outside the monitored code";
  if (site.contains("method")) text = fmt::format("at {}({})", text_at(site, "method"), describe_line(site));
  if (site.contains("via")) text += " via " + text_at(site, "via");
  if (site.contains("linkage")) text += " (linkage)";
  const char* joint = ", called by ";
  for (const json& caller : site.value("callers", json::array())) {
    text += std::exchange(joint, " < ") + escape_for_terminal(caller.get<std::string>());
  }
  const uint64_t bytes = number_at(site, "bytes"), shared = site.value("callers_bytes", bytes);
  if (shared < bytes) text += fmt::format(" (for {}%)", 100 * shared / bytes);
  return text;
}

std::string describe_births(const json& group) {
  std::string text;
  for (const json& site : group.value("born", json::array())) {
    const uint64_t count = number_at(site, "count");
    text += site.contains("area")
                ? fmt::format("  {}: {} in {}", text_at(site, "area"), size_at(site, "bytes"), counted(count, "block"))
                : fmt::format("  born: {} in {}", size_at(site, "bytes"), counted(count, "object"));
    text += fmt::format(", {}\n", describe_place(site));
  }
  return text;
}

const char* advise_on_sites(const json& answer) {
  return answer.value("records_sites", true)
             ? ""
             : "\nTo see the lines that make them: peep mark PID, let the program work, and ask with --since-mark.\n";
}

}  // namespace peep::stats::answers
