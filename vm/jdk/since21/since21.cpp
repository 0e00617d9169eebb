#include "vm/jdk/since21/since21.h"

#include <fmt/core.h>

#include <stdexcept>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/fresh_jars.h"
#include "vm/jdk/common/natives/perf.h"
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/stack_trace_elements.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

const KnownMethod<Object*(Object* caller, Object* method, Object* name, Object* type, Object* arguments)> link_constant{
    "java/lang/invoke/MethodHandleNatives", "linkDynamicConstant",
    "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"};
const KnownMethod<Object*(Object* caller, Object* method, Object* name, Object* type, Object* arguments,
                          Object* appendix)>
    link_site{"java/lang/invoke/MethodHandleNatives", "linkCallSite",
              "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
              "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};

const KnownConstructor<int64_t, int64_t> direct_buffer_constructor{"java/nio/DirectByteBuffer", "(JJ)V"};

// Reflection makes method handles on first use, and the work depends on which forms were made before.
const MethodPattern accessor_makers{"jdk/internal/reflect/MethodHandleAccessorFactory", "new*"};

// A primitive class has no file, and answers with the newest version.
int32_t class_file_version(Class& cls) {
  if (cls.is_primitive()) return stats::class_file_version_of(library::feature_release());
  return static_cast<int32_t>(uint32_t{cls.file().minor_version} << 16 | cls.file().major_version);
}

constexpr BuiltinMethod kElementMethods[] = {
    builtin<describe_backtrace>("initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V")};
constexpr BuiltinMethod kPerfMethods[] = {builtin<refuse_perf_attach>("attach0")};

constexpr BuiltinMethod kFileMethods[] = {
    {"stat0", "(JLsun/nio/fs/UnixFileAttributes;)I", &kSignature<int32_t>, stat_file}};
const BuiltinClass file_builtins(kFileSystemCalls, kFileMethods);
const BuiltinClass element_builtins("java/lang/StackTraceElement", kElementMethods);
const BuiltinClass perf_builtins("jdk/internal/perf/Perf", kPerfMethods);

}  // namespace

bool Since21::take_option(std::string_view argument, Options& options) const {
  constexpr std::string_view kFinalization = "--finalization=";
  if (!argument.starts_with(kFinalization)) return false;
  const std::string_view value = argument.substr(kFinalization.size());
  if (value != "enabled" && value != "disabled") {
    throw std::runtime_error(std::string(argument) + ": expected enabled or disabled");
  }
  options.finalization = value == "enabled";
  return true;
}

std::string Since21::describe_missing_field(const Class& named, const NameAndType& field) const {
  return fmt::format("Class {} does not have member field '{} {}'", named.java_name(), source_name(field.descriptor),
                     field.name);
}

bool Since21::is_linkage(const Method& method) const { return accessor_makers.matches(method); }

Object* Since21::dynamic_constant(const library::BootstrapCall& bootstrap) const {
  return call(link_constant, bootstrap.caller, bootstrap.method, bootstrap.name, bootstrap.type, bootstrap.arguments);
}

Object* Since21::call_site_adapter(const library::BootstrapCall& bootstrap, const Handle& appendix) const {
  return call(link_site, bootstrap.caller, bootstrap.method, bootstrap.name, bootstrap.type, bootstrap.arguments,
              appendix);
}

Object* Since21::new_direct_buffer(void* address, int64_t capacity) const {
  return construct(direct_buffer_constructor, reinterpret_cast<int64_t>(address), capacity);
}

PEEP_EXPORT jint JVM_GetClassFileVersion(JNIEnv* /*env*/, jclass cls) { return serve(class_file_version, cls); }
PEEP_EXPORT jboolean JVM_IsPreviewEnabled() { return options().preview; }
PEEP_EXPORT jboolean JVM_IsFinalizationEnabled() { return options().finalization; }
PEEP_EXPORT jboolean JVM_IsForeignLinkerSupported() { return JNI_TRUE; }
PEEP_EXPORT jboolean JVM_IsStaticallyLinked() { return JNI_FALSE; }
// Only a flight recording would want to know.
PEEP_EXPORT void JVM_ReportFinalizationComplete() {}
// Only -XshowSettings asks, and then shows the control group's limits, whether or not there are any.
PEEP_EXPORT jboolean JVM_IsContainerized() { return options().container_support; }

PEEP_EXPORT jboolean JVM_PrintWarningAtDynamicAgentLoad() { return !options().dynamic_agents.has_value(); }

}  // namespace peep::vm
