#include "vm/jdk/common/management/flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "vm/host/jni/table.h"
#include "vm/jdk/common/management/management.h"
#include "vm/jdk/common/properties.h"
#include "vm/runtime/heap/arrays.h"
#include "vm/runtime/heap/tuning.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

struct Flag {
  std::string_view name;
  std::variant<bool, jlong, double, bool*, std::string*> value;  // a pointer if the program may set it
  std::string_view short_form = {};
  VmFlag::Origin unless_given = VmFlag::Origin::by_default;
};

std::map<std::string_view, VmFlag::Origin> flags_set_since_start;

std::vector<Flag> known_flags() {
  constexpr VmFlag::Origin kErgonomic = VmFlag::Origin::ergonomic;
  Options& given = options();
  jlong direct_bytes = 0;
  for (const auto& [name, value] : given.properties) {
    if (name == properties::kMaxDirectMemory) direct_bytes = std::strtoll(value.c_str(), nullptr, 10);
  }
  return {{"ActiveProcessorCount", jlong{given.processor_count == 0 ? -1 : given.processor_count}},
          {"DisableAttachMechanism", is_attach_disabled()},
          {"DisableExplicitGC", !given.explicit_gc},
          {"EnableDynamicAgentLoading", given.dynamic_agents.value_or(true)},
          {"ExitOnOutOfMemoryError", given.exit_on_out_of_memory},
          {"HeapDumpOnOutOfMemoryError", &given.dump_on_out_of_memory},
          {"HeapDumpPath", &given.heap_dump_path},
          {"InitialHeapSize", static_cast<jlong>(initial_heap_bytes()), "-Xms", kErgonomic},
          {"InitialRAMPercentage", given.ram.initial_percent},
          {"MaxDirectMemorySize", direct_bytes},
          {"MaxHeapSize", static_cast<jlong>(heap_figures().max_bytes), "-Xmx", kErgonomic},
          {"MaxRAM", static_cast<jlong>(given.ram.bytes)},
          {"MaxRAMPercentage", given.ram.max_percent},
          {"MinRAMPercentage", given.ram.min_percent},
          {"ObjectAlignmentInBytes", jlong{8}},
          {"ShowCodeDetailsInExceptionMessages", &given.helpful_null_messages},
          {"StartAttachListener", starts_attach_listener()},
          {"ThreadStackSize", static_cast<jlong>(given.thread_stack_bytes / gc::kKiB), "-Xss"},
          {"UseCompressedClassPointers", true},
          {"UseCompressedOops", true, {}, kErgonomic},
          {"UseContainerSupport", given.container_support}};
}

VmFlag::Origin origin_of(const Flag& flag) {
  if (const auto set = flags_set_since_start.find(flag.name); set != flags_set_since_start.end()) return set->second;
  const std::string name(flag.name);
  const auto sets_it = [&](const std::string& argument) {
    return argument.starts_with("-XX:" + name + "=") || argument == "-XX:+" + name || argument == "-XX:-" + name ||
           (!flag.short_form.empty() && argument.starts_with(flag.short_form));
  };
  return std::ranges::any_of(options().arguments, sets_it) ? VmFlag::Origin::command_line : flag.unless_given;
}

VmFlag describe_flag(const Flag& flag, jobject name) {
  using enum VmFlag::Type;
  const VmFlag::Origin origin = origin_of(flag);
  if (const auto* value = std::get_if<bool>(&flag.value)) return {name, {.z = *value}, boolean, origin};
  if (const auto* value = std::get_if<jlong>(&flag.value)) return {name, {.j = *value}, number, origin};
  if (const auto* value = std::get_if<double>(&flag.value)) return {name, {.d = *value}, fraction, origin};
  if (const auto* setting = std::get_if<bool*>(&flag.value)) return {name, {.z = **setting}, boolean, origin, true};
  return {name, {.l = to_local(new_string(*std::get<std::string*>(flag.value)))}, text, origin, true};
}

Object* flag_names() {
  return new_array_from(*string_class, known_flags(), [](const Flag& flag) { return new_string(flag.name); });
}

// Null asks for all.
jint read_flags(jobjectArray names, VmFlag* results, jint capacity) {
  const Handle wanted(names == nullptr ? flag_names() : from_jni(names));
  const std::vector<Flag> flags = known_flags();
  jint found = 0;
  for (jint index = 0; index < std::min(capacity, wanted.array()->length); ++index) {
    Object* name = non_null(wanted.array()->at(index));
    const auto flag = std::ranges::find(flags, string_text(name), &Flag::name);
    results[index].name = nullptr;
    if (flag == flags.end()) continue;
    results[index] = describe_flag(*flag, to_local(name));
    ++found;
  }
  return found;
}

// The class library has checked that the flag can be set, and to this type.
void set_flag(jstring name, jvalue value) {
  const std::string wanted = string_text(non_null(from_jni(name)));
  for (const Flag& flag : known_flags()) {
    if (flag.name != wanted) continue;
    if (const auto* setting = std::get_if<bool*>(&flag.value)) **setting = value.z != 0;
    if (const auto* text = std::get_if<std::string*>(&flag.value)) **text = string_text(non_null(from_jni(value.l)));
    flags_set_since_start[flag.name] = VmFlag::Origin::management;
  }
}

std::string_view origin_name(VmFlag::Origin origin) {
  using enum VmFlag::Origin;
  if (origin == command_line) return "command line";
  if (origin == management) return "management";
  if (origin == ergonomic) return "ergonomic";
  return origin == attach ? "attach" : FlagText::kDefaultOrigin;
}

FlagText flag_as_text(const Flag& flag) {
  const std::string_view origin = origin_name(origin_of(flag));
  const auto as_switch = [&](bool is_on, bool is_writable) {
    return FlagText{flag.name, FlagText::kSwitchType, is_on ? "true" : "false", origin, is_writable};
  };
  if (const auto* value = std::get_if<bool>(&flag.value)) return as_switch(*value, false);
  if (const auto* setting = std::get_if<bool*>(&flag.value)) return as_switch(**setting, true);
  if (const auto* value = std::get_if<jlong>(&flag.value)) return {flag.name, "intx", std::to_string(*value), origin};
  if (const auto* value = std::get_if<double>(&flag.value))
    return {flag.name, "double", fmt::format("{:f}", *value), origin};
  return {flag.name, "ccstr", *std::get<std::string*>(flag.value), origin, true};
}

}  // namespace

bool given_switch(std::string_view name, bool by_default) {
  bool is_on = by_default;
  for (const std::string_view argument : options().arguments) {
    const bool is_switch = argument.starts_with("-XX:+") || argument.starts_with("-XX:-");
    if (is_switch && argument.substr(5) == name) is_on = argument[4] == '+';
  }
  return is_on;
}

std::vector<FlagText> flags_as_text() {
  std::vector<FlagText> texts;
  for (const Flag& flag : known_flags()) texts.push_back(flag_as_text(flag));
  return texts;
}

void set_flag_for_tool(std::string_view name, std::string_view value) {
  const std::vector<Flag> flags = known_flags();
  const auto flag = std::ranges::find(flags, name, &Flag::name);
  if (flag == flags.end()) throw std::runtime_error(fmt::format("flag {} does not exist", name));
  if (const auto* text = std::get_if<std::string*>(&flag->value)) {
    **text = value;
  } else if (const auto* setting = std::get_if<bool*>(&flag->value)) {
    const bool is_on = value == "1" || value == "true";
    if (!is_on && value != "0" && value != "false")
      throw std::runtime_error("flag value must be a boolean (1/0 or true/false)");
    **setting = is_on;
  } else {
    throw std::runtime_error(fmt::format("flag '{}' cannot be changed", name));
  }
  flags_set_since_start[flag->name] = VmFlag::Origin::attach;
}

int64_t flag_count() { return std::ssize(known_flags()); }

void add_flag_management(ManagementTable& table) {
  fill<flag_names>(table.flag_names);
  fill<read_flags>(table.flags);
  fill<set_flag>(table.set_flag);
}

}  // namespace peep::vm
