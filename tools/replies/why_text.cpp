#include "tools/replies/why_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "stats/plumbing/numbers.h"
#include "stats/plumbing/text.h"

namespace peep::tools {
namespace {

using nlohmann::json;
using stats::counted;

struct StrengthWords {
  const char* key;
  const char* holders;
};
constexpr StrengthWords kWeakerStrengths[] = {{"soft", "soft references"},
                                              {"weak", "weak references"},
                                              {"final", "the finalizer"},
                                              {"phantom", "phantom references"}};

std::string text_at(const json& object, const char* key) {
  return stats::escape_for_terminal(object.at(key).get<std::string>());
}

uint64_t number_at(const json& object, const char* key) { return object.at(key).get<uint64_t>(); }

std::string describe_sizes(const json& group) {
  return fmt::format("{} bytes, retaining {}", number_at(group, "bytes"), number_at(group, "retained_bytes"));
}

std::string describe_age(const json& age) {
  const auto [fewest, most] = age.at("collections").get<std::pair<uint64_t, uint64_t>>();
  const auto [shortest, longest] = age.at("millis").get<std::pair<uint64_t, uint64_t>>();
  // Both bounds are rounded outwards, to tenths of a second.
  const auto seconds = [](uint64_t tenths) { return fmt::format("{}.{}", tenths / 10, tenths % 10); };
  return fmt::format("{}{}, {} {} s", fewest == most ? "" : fmt::format("{} to ", fewest), counted(most, "collection"),
                     shortest < 100 ? "under" : seconds(shortest / 100) + " to", seconds((longest + 99) / 100));
}

std::string describe_frame(const json& frame) {
  std::string place = frame.at("file").is_null() ? "Unknown Source" : text_at(frame, "file");
  if (!frame.at("line").is_null()) place += fmt::format(":{}", number_at(frame, "line"));
  return fmt::format("{}.{}({})", text_at(frame, "class"), text_at(frame, "method"),
                     frame.at("native").get<bool>() ? "Native Method" : place);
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

std::string describe_object(const json& step) {
  std::string text = text_at(step, "class");
  if (step.contains("length")) text.insert(text.find("[]") + 1, std::to_string(number_at(step, "length")));
  if (step.contains("name")) text += " " + text_at(step, "name");
  if (step.contains("text")) text += " \"" + text_at(step, "text") + "\"";
  return fmt::format("{}, retains {}", text, number_at(step, "retained_bytes"));
}

// For a step from an unmounted continuation.
std::string describe_holding_frame(const json& step) {
  return fmt::format("{} {}{}", text_at(step, "via") == "<local>" ? "a local of" : "running",
                     describe_frame(step.at("frame")),
                     step.contains("thread") ? " in " + describe_thread(step.at("thread")) : "");
}

std::string describe_path(const json& path) {
  const uint64_t count = number_at(path, "count");
  std::string text = fmt::format("\n{}, {}", counted(count, "instance"), describe_sizes(path));
  for (const auto& [key, holders] : kWeakerStrengths) {
    if (text_at(path, "strength") == key) text += fmt::format(", held only by {}", holders);
  }
  const std::string oldest = describe_age(path.at("oldest"));
  const std::string youngest = describe_age(path.at("youngest"));
  text += oldest == youngest ? fmt::format("\n  age: {}\n", oldest)
                             : fmt::format("\n  oldest: {}; youngest: {}\n", oldest, youngest);
  text += fmt::format("  {}\n", describe_root(path.at("root")));
  size_t width = 0;
  for (const json& step : path.at("steps")) width = std::max(width, describe_edge(step).size());
  for (const json& step : path.at("steps")) {
    text += step.contains("omitted")
                ? fmt::format("    {}\n", describe_edge(step))
                : fmt::format("    {:{}}  {}\n", describe_edge(step), width, describe_object(step));
    if (step.contains("frame")) text += fmt::format("    {:{}}  {}\n", "", width, describe_holding_frame(step));
  }
  return text;
}

}  // namespace

std::string format_why(const std::string& answer) {
  const json why = json::parse(answer);
  const json& live = why.at("strong");
  std::string text =
      fmt::format("{}{}: {}", text_at(why, "class"), why.at("subclasses").get<bool>() ? " and its subtypes" : "",
                  counted(number_at(live, "count"), "live instance"));
  text += number_at(live, "count") == 0 ? "\n" : ", " + describe_sizes(live) + "\n";
  for (const auto& [key, holders] : kWeakerStrengths) {
    const uint64_t count = number_at(why.at(key), "count");
    if (count != 0) text += fmt::format("  and {} held only by {}, {}\n", count, holders, describe_sizes(why.at(key)));
  }
  const uint64_t garbage = number_at(why.at("unreachable"), "count");
  if (garbage != 0) text += fmt::format("  and {} unreachable, not yet collected\n", garbage);

  uint64_t instances_left = number_at(why, "count") - garbage;
  for (const json& path : why.at("paths")) {
    text += describe_path(path);
    instances_left -= number_at(path, "count");
  }
  if (const uint64_t paths_left = number_at(why, "path_count") - why.at("paths").size(); paths_left != 0) {
    text += fmt::format("\nNot shown: {} to {}. --paths N shows more.\n", counted(paths_left, "path"),
                        counted(instances_left, "instance"));
  }
  return text;
}

}  // namespace peep::tools
