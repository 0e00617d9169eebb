// The VM's flags as HotSpotDiagnosticMXBean shows them: those that Peep honours, and those that libraries read in order
// to size objects.
#include <algorithm>
#include <cstdlib>
#include <set>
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

std::set<std::string_view> flags_set_by_program;

std::vector<Flag> known_flags() {
  constexpr VmFlag::Origin kErgonomic = VmFlag::Origin::ergonomic;
  Options& given = options();
  jlong direct_bytes = 0;
  for (const auto& [name, value] : given.properties) {
    if (name == properties::kMaxDirectMemory) direct_bytes = std::strtoll(value.c_str(), nullptr, 10);
  }
  return {{"ActiveProcessorCount", jlong{given.processor_count == 0 ? -1 : given.processor_count}},
          {"DisableExplicitGC", !given.explicit_gc},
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
          {"ThreadStackSize", static_cast<jlong>(given.thread_stack_bytes / gc::kKiB), "-Xss"},
          {"UseCompressedClassPointers", true},
          {"UseCompressedOops", true, {}, kErgonomic},
          {"UseContainerSupport", given.container_support}};
}

VmFlag::Origin origin_of(const Flag& flag) {
  if (flags_set_by_program.contains(flag.name)) return VmFlag::Origin::management;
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
    flags_set_by_program.insert(flag.name);
  }
}

}  // namespace

int64_t flag_count() { return std::ssize(known_flags()); }

void add_flag_management(ManagementTable& table) {
  fill<flag_names>(table.flag_names);
  fill<read_flags>(table.flags);
  fill<set_flag>(table.set_flag);
}

}  // namespace peep::vm
