// The functions and events of JVMTI that Peep lacks.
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
}

}  // namespace peep::vm::jvmti
