#include "vm/jdk/common/agent_support.h"

#include <dlfcn.h>
#include <strings.h>

#include <algorithm>

#include "vm/host/jni/libraries.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/properties.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

constexpr const char* kInstrumentation = "sun/instrument/InstrumentationImpl";
const MethodPattern agent_runners[] = {
    {kInstrumentation, "loadClassAndStartAgent"},      {kInstrumentation, "transform"},
    {kInstrumentation, "retransformClasses"},          {kInstrumentation, "redefineClasses"},
    {"com/sun/tools/attach/VirtualMachine", "attach"}, {"sun/tools/attach/HotSpotVirtualMachine", "loadAgent"}};

constexpr std::string_view kModules = "jdk/internal/module/Modules";
const KnownMethod<Object*(Object* name)> load_named_module{kModules, "loadModule",
                                                           "(Ljava/lang/String;)Ljava/lang/Module;"};
const KnownMethod<void(Object* module)> note_transformed{kModules, "transformedByAgent", "(Ljava/lang/Module;)V"};

std::string& initial_class_path() {
  auto& given = options().properties;
  return std::find_if(given.rbegin(), given.rend(),
                      [](const auto& each) { return each.first == properties::kClassPath; })
      ->second;
}

std::string manifest_attribute(const std::string& jar, const char* name) {
  struct Search {
    const char* name;
    std::string value;
  } search{name, {}};
  using Visit = void (*)(const char* name, const char* value, void* search);
  const auto iterate =
      reinterpret_cast<int (*)(const char*, Visit, void*)>(dlsym(open_jdk_library("jli"), "JLI_ManifestIterate"));
  const Visit visit = [](const char* found, const char* value, void* data) {
    auto& wanted = *static_cast<Search*>(data);
    if (strcasecmp(found, wanted.name) == 0) wanted.value = value;
  };
  iterate(jar.c_str(), visit, &search);
  return search.value;
}

}  // namespace

bool agent_support::is_debugger(const AgentOption& agent) {
  return agent.is_path ? ("/" + agent.library).ends_with("/libjdwp.so") : agent.library == "jdwp";
}

std::string agent_support::java_agent_class(const std::string& jar, Start start) {
  if (start == Start::from_own_jar) return manifest_attribute(initial_class_path(), "Launcher-Agent-Class");
  return manifest_attribute(jar, start == Start::with_vm ? "Premain-Class" : "Agent-Class");
}

bool agent_support::runs_agent(const Method& method) {
  // Its work depends on how many digits the pid has. Mockito and most other libraries attach through it.
  const std::string_view owner = method.owner->name;
  if (owner == "net/bytebuddy/agent/ByteBuddyAgent") return method.name == "install";
  // Every method that is translated is asked about, and comparing the owners is quick.
  return std::ranges::any_of(
      agent_runners, [&](const MethodPattern& runner) { return runner.owner == owner && runner.matches(method); });
}

void agent_support::load_classes_known_to_vm() {
  for (const Expectation& known : Known::all()) {
    if (known.kind < Expectation::Kind::class_pattern) find_boot_class_quietly(known.owner);
  }
}

void agent_support::load_module(std::string_view name) { call(load_named_module, Handle(new_string(name))); }

void agent_support::let_module_read_agents(Object* module) { call(note_transformed, module); }

// java.lang.instrument's documentation names the method, which need not be public.
bool agent_support::append_to_class_path(const std::string& jar) {
  const Handle loader(call(system_class_loader));
  Method* append = lookup_method(loader->cls(), "appendToClassPathForInstrumentation", "(Ljava/lang/String;)V");
  if (append == nullptr || append->is(acc::kStatic)) return false;
  const Handle path(new_string(jar));
  call_with(*append, std::array{Slot::of(loader.get()), Slot::of(path.get())});
  return true;
}

void agent_support::append_to_initial_class_path(const std::string& place) {
  std::string& path = initial_class_path();
  path += (path.empty() ? "" : ":") + place;
}

}  // namespace peep::vm
