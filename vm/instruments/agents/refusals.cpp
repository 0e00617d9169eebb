// The functions and events of JVMTI that Peep lacks, and the names of its errors.
#include <algorithm>
#include <array>
#include <cstring>
#include <set>
#include <utility>

#include "stats/plumbing/descriptor.h"
#include "vm/instruments/agents/environment.h"

namespace peep::vm::jvmti {
namespace {

// In the specification's order, as of JDK 25. Those with no name are reserved.
constexpr const char* kFunctionNames[] = {"",
                                          "SetEventNotificationMode",
                                          "GetAllModules",
                                          "GetAllThreads",
                                          "SuspendThread",
                                          "ResumeThread",
                                          "StopThread",
                                          "InterruptThread",
                                          "GetThreadInfo",
                                          "GetOwnedMonitorInfo",
                                          "GetCurrentContendedMonitor",
                                          "RunAgentThread",
                                          "GetTopThreadGroups",
                                          "GetThreadGroupInfo",
                                          "GetThreadGroupChildren",
                                          "GetFrameCount",
                                          "GetThreadState",
                                          "GetCurrentThread",
                                          "GetFrameLocation",
                                          "NotifyFramePop",
                                          "GetLocalObject",
                                          "GetLocalInt",
                                          "GetLocalLong",
                                          "GetLocalFloat",
                                          "GetLocalDouble",
                                          "SetLocalObject",
                                          "SetLocalInt",
                                          "SetLocalLong",
                                          "SetLocalFloat",
                                          "SetLocalDouble",
                                          "CreateRawMonitor",
                                          "DestroyRawMonitor",
                                          "RawMonitorEnter",
                                          "RawMonitorExit",
                                          "RawMonitorWait",
                                          "RawMonitorNotify",
                                          "RawMonitorNotifyAll",
                                          "SetBreakpoint",
                                          "ClearBreakpoint",
                                          "GetNamedModule",
                                          "SetFieldAccessWatch",
                                          "ClearFieldAccessWatch",
                                          "SetFieldModificationWatch",
                                          "ClearFieldModificationWatch",
                                          "IsModifiableClass",
                                          "Allocate",
                                          "Deallocate",
                                          "GetClassSignature",
                                          "GetClassStatus",
                                          "GetSourceFileName",
                                          "GetClassModifiers",
                                          "GetClassMethods",
                                          "GetClassFields",
                                          "GetImplementedInterfaces",
                                          "IsInterface",
                                          "IsArrayClass",
                                          "GetClassLoader",
                                          "GetObjectHashCode",
                                          "GetObjectMonitorUsage",
                                          "GetFieldName",
                                          "GetFieldDeclaringClass",
                                          "GetFieldModifiers",
                                          "IsFieldSynthetic",
                                          "GetMethodName",
                                          "GetMethodDeclaringClass",
                                          "GetMethodModifiers",
                                          "ClearAllFramePops",
                                          "GetMaxLocals",
                                          "GetArgumentsSize",
                                          "GetLineNumberTable",
                                          "GetMethodLocation",
                                          "GetLocalVariableTable",
                                          "SetNativeMethodPrefix",
                                          "SetNativeMethodPrefixes",
                                          "GetBytecodes",
                                          "IsMethodNative",
                                          "IsMethodSynthetic",
                                          "GetLoadedClasses",
                                          "GetClassLoaderClasses",
                                          "PopFrame",
                                          "ForceEarlyReturnObject",
                                          "ForceEarlyReturnInt",
                                          "ForceEarlyReturnLong",
                                          "ForceEarlyReturnFloat",
                                          "ForceEarlyReturnDouble",
                                          "ForceEarlyReturnVoid",
                                          "RedefineClasses",
                                          "GetVersionNumber",
                                          "GetCapabilities",
                                          "GetSourceDebugExtension",
                                          "IsMethodObsolete",
                                          "SuspendThreadList",
                                          "ResumeThreadList",
                                          "AddModuleReads",
                                          "AddModuleExports",
                                          "AddModuleOpens",
                                          "AddModuleUses",
                                          "AddModuleProvides",
                                          "IsModifiableModule",
                                          "GetAllStackTraces",
                                          "GetThreadListStackTraces",
                                          "GetThreadLocalStorage",
                                          "SetThreadLocalStorage",
                                          "GetStackTrace",
                                          "",
                                          "GetTag",
                                          "SetTag",
                                          "ForceGarbageCollection",
                                          "IterateOverObjectsReachableFromObject",
                                          "IterateOverReachableObjects",
                                          "IterateOverHeap",
                                          "IterateOverInstancesOfClass",
                                          "",
                                          "GetObjectsWithTags",
                                          "FollowReferences",
                                          "IterateThroughHeap",
                                          "",
                                          "SuspendAllVirtualThreads",
                                          "ResumeAllVirtualThreads",
                                          "SetJNIFunctionTable",
                                          "GetJNIFunctionTable",
                                          "SetEventCallbacks",
                                          "GenerateEvents",
                                          "GetExtensionFunctions",
                                          "GetExtensionEvents",
                                          "SetExtensionEventCallback",
                                          "DisposeEnvironment",
                                          "GetErrorName",
                                          "GetJLocationFormat",
                                          "GetSystemProperties",
                                          "GetSystemProperty",
                                          "SetSystemProperty",
                                          "GetPhase",
                                          "GetCurrentThreadCpuTimerInfo",
                                          "GetCurrentThreadCpuTime",
                                          "GetThreadCpuTimerInfo",
                                          "GetThreadCpuTime",
                                          "GetTimerInfo",
                                          "GetTime",
                                          "GetPotentialCapabilities",
                                          "",
                                          "AddCapabilities",
                                          "RelinquishCapabilities",
                                          "GetAvailableProcessors",
                                          "GetClassVersionNumbers",
                                          "GetConstantPool",
                                          "GetEnvironmentLocalStorage",
                                          "SetEnvironmentLocalStorage",
                                          "AddToBootstrapClassLoaderSearch",
                                          "SetVerboseFlag",
                                          "AddToSystemClassLoaderSearch",
                                          "RetransformClasses",
                                          "GetOwnedMonitorStackDepthInfo",
                                          "GetObjectSize",
                                          "GetLocalInstance",
                                          "SetHeapSamplingInterval"};
constexpr const char* kEventNames[] = {"VMInit",
                                       "VMDeath",
                                       "ThreadStart",
                                       "ThreadEnd",
                                       "ClassFileLoadHook",
                                       "ClassLoad",
                                       "ClassPrepare",
                                       "VMStart",
                                       "Exception",
                                       "ExceptionCatch",
                                       "SingleStep",
                                       "FramePop",
                                       "Breakpoint",
                                       "FieldAccess",
                                       "FieldModification",
                                       "MethodEntry",
                                       "MethodExit",
                                       "NativeMethodBind",
                                       "CompiledMethodLoad",
                                       "CompiledMethodUnload",
                                       "DynamicCodeGenerated",
                                       "DataDumpRequest",
                                       "",
                                       "MonitorWait",
                                       "MonitorWaited",
                                       "MonitorContendedEnter",
                                       "MonitorContendedEntered",
                                       "",
                                       "",
                                       "",
                                       "ResourceExhausted",
                                       "GarbageCollectionStart",
                                       "GarbageCollectionFinish",
                                       "ObjectFree",
                                       "VMObjectAlloc",
                                       "",
                                       "SampledObjectAlloc",
                                       "VirtualThreadStart",
                                       "VirtualThreadEnd"};

// It ignores its arguments, which every supported processor allows.
template <size_t kSlot>
jvmtiError refuse_function() {
  report_lack(std::string("function ") + kFunctionNames[kSlot]);
  return JVMTI_ERROR_NOT_AVAILABLE;
}

// Of those that Peep gives.
jvmtiError get_error_name(jvmtiEnv* /*env*/, jvmtiError error, char** result) {
#define PEEP_NAMED(name) std::pair<jvmtiError, const char*>(JVMTI_ERROR_##name, "JVMTI_ERROR_" #name)
  constexpr std::array kErrors{PEEP_NAMED(CIRCULAR_CLASS_DEFINITION),
                               PEEP_NAMED(CLASS_LOADER_UNSUPPORTED),
                               PEEP_NAMED(FAILS_VERIFICATION),
                               PEEP_NAMED(ILLEGAL_ARGUMENT),
                               PEEP_NAMED(INTERNAL),
                               PEEP_NAMED(INVALID_CLASS),
                               PEEP_NAMED(INVALID_CLASS_FORMAT),
                               PEEP_NAMED(INVALID_EVENT_TYPE),
                               PEEP_NAMED(INVALID_OBJECT),
                               PEEP_NAMED(INVALID_THREAD),
                               PEEP_NAMED(MUST_POSSESS_CAPABILITY),
                               PEEP_NAMED(NAMES_DONT_MATCH),
                               PEEP_NAMED(NONE),
                               PEEP_NAMED(NOT_AVAILABLE),
                               PEEP_NAMED(NULL_POINTER),
                               PEEP_NAMED(OUT_OF_MEMORY),
                               PEEP_NAMED(THREAD_NOT_ALIVE),
                               PEEP_NAMED(UNMODIFIABLE_CLASS),
                               PEEP_NAMED(UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED),
                               PEEP_NAMED(UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED),
                               PEEP_NAMED(UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED),
                               PEEP_NAMED(UNSUPPORTED_REDEFINITION_METHOD_ADDED),
                               PEEP_NAMED(UNSUPPORTED_REDEFINITION_METHOD_DELETED),
                               PEEP_NAMED(UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED),
                               PEEP_NAMED(UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED),
                               PEEP_NAMED(UNSUPPORTED_VERSION),
                               PEEP_NAMED(WRONG_PHASE)};
#undef PEEP_NAMED
  if (result == nullptr) return JVMTI_ERROR_NULL_POINTER;
  const auto* found = std::ranges::find_if(kErrors, [&](const auto& known) { return known.first == error; });
  if (found == kErrors.end()) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  *result = strdup(found->second);
  return *result != nullptr ? JVMTI_ERROR_NONE : JVMTI_ERROR_OUT_OF_MEMORY;
}

template <size_t... kSlots>
constexpr auto refusals(std::index_sequence<kSlots...> /*unused*/) {
  return std::array{refuse_function<kSlots>...};
}

}  // namespace

void report_lack(const std::string& what) {
  static auto& reported = *new std::set<std::string>;
  if (reported.insert(what).second) stats::print_message("an agent asks for JVMTI's " + what + ", which Peep lacks");
}

jvmtiError refuse_event(jvmtiEvent event, bool is_for_one_thread) {
  const size_t index = event - JVMTI_MIN_EVENT_TYPE_VAL;
  if (index >= std::size(kEventNames) || *kEventNames[index] == 0) return JVMTI_ERROR_INVALID_EVENT_TYPE;
  report_lack(std::string("event ") + kEventNames[index] + (is_for_one_thread ? " for one thread" : ""));
  return JVMTI_ERROR_NOT_AVAILABLE;
}

void add_refusals(Table& table) {
  constexpr auto kRefusals = refusals(std::make_index_sequence<std::size(kFunctionNames)>());
  static_assert(sizeof kRefusals == sizeof table);
  std::memcpy(&table, kRefusals.data(), sizeof table);
  table.GetErrorName = get_error_name;
}

}  // namespace peep::vm::jvmti
