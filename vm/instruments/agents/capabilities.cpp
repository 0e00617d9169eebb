#include <bitset>
#include <cstring>

#include "vm/instruments/agents/environment.h"

namespace peep::vm::jvmti {
namespace {

// By bit, as of JDK 25.
constexpr const char* kCapabilityNames[] = {"can_tag_objects",
                                            "can_generate_field_modification_events",
                                            "can_generate_field_access_events",
                                            "can_get_bytecodes",
                                            "can_get_synthetic_attribute",
                                            "can_get_owned_monitor_info",
                                            "can_get_current_contended_monitor",
                                            "can_get_monitor_info",
                                            "can_pop_frame",
                                            "can_redefine_classes",
                                            "can_signal_thread",
                                            "can_get_source_file_name",
                                            "can_get_line_numbers",
                                            "can_get_source_debug_extension",
                                            "can_access_local_variables",
                                            "can_maintain_original_method_order",
                                            "can_generate_single_step_events",
                                            "can_generate_exception_events",
                                            "can_generate_frame_pop_events",
                                            "can_generate_breakpoint_events",
                                            "can_suspend",
                                            "can_redefine_any_class",
                                            "can_get_current_thread_cpu_time",
                                            "can_get_thread_cpu_time",
                                            "can_generate_method_entry_events",
                                            "can_generate_method_exit_events",
                                            "can_generate_all_class_hook_events",
                                            "can_generate_compiled_method_load_events",
                                            "can_generate_monitor_events",
                                            "can_generate_vm_object_alloc_events",
                                            "can_generate_native_method_bind_events",
                                            "can_generate_garbage_collection_events",
                                            "can_generate_object_free_events",
                                            "can_force_early_return",
                                            "can_get_owned_monitor_stack_depth_info",
                                            "can_get_constant_pool",
                                            "can_set_native_method_prefix",
                                            "can_retransform_classes",
                                            "can_retransform_any_class",
                                            "can_generate_resource_exhaustion_heap_events",
                                            "can_generate_resource_exhaustion_threads_events",
                                            "can_generate_early_vmstart",
                                            "can_generate_early_class_hook_events",
                                            "can_generate_sampled_object_alloc_events",
                                            "can_support_virtual_threads"};

// The struct's spare bits have no names, so C++ gives them no value, and only its bytes can be copied.
using Bits = std::bitset<std::size(kCapabilityNames)>;

Bits bits_of(const jvmtiCapabilities& capabilities) {
  uint64_t word = 0;
  std::memcpy(&word, &capabilities, sizeof word);
  return word;
}

void store(Bits bits, jvmtiCapabilities& capabilities) {
  const uint64_t words[] = {bits.to_ullong(), 0};
  static_assert(sizeof words == sizeof capabilities);
  std::memcpy(&capabilities, words, sizeof words);
}

Bits offered_capabilities() {
  jvmtiCapabilities offered;
  store({}, offered);
  offered.can_redefine_classes = offered.can_redefine_any_class = 1;
  offered.can_retransform_classes = offered.can_retransform_any_class = 1;
  offered.can_set_native_method_prefix = offered.can_maintain_original_method_order = 1;
  return bits_of(offered);
}

jvmtiError get_potential(jvmtiEnv* /*env*/, jvmtiCapabilities* result) {
  if (result == nullptr) return JVMTI_ERROR_NULL_POINTER;
  store(offered_capabilities(), *result);
  return JVMTI_ERROR_NONE;
}

jvmtiError get_owned(jvmtiEnv* env, jvmtiCapabilities* result) {
  if (result == nullptr) return JVMTI_ERROR_NULL_POINTER;
  store(bits_of(Environment::of(env).capabilities), *result);
  return JVMTI_ERROR_NONE;
}

// All or none.
jvmtiError add_capabilities(jvmtiEnv* env, const jvmtiCapabilities* wanted) {
  if (wanted == nullptr) return JVMTI_ERROR_NULL_POINTER;
  const Bits lacking = bits_of(*wanted) & ~offered_capabilities();
  for (size_t bit = 0; bit < std::size(kCapabilityNames); ++bit) {
    if (lacking[bit]) report_lack(std::string("capability ") + kCapabilityNames[bit]);
  }
  if (lacking.any()) return JVMTI_ERROR_NOT_AVAILABLE;
  jvmtiCapabilities& owned = Environment::of(env).capabilities;
  store(bits_of(owned) | bits_of(*wanted), owned);
  return JVMTI_ERROR_NONE;
}

jvmtiError relinquish_capabilities(jvmtiEnv* env, const jvmtiCapabilities* unwanted) {
  if (unwanted == nullptr) return JVMTI_ERROR_NULL_POINTER;
  jvmtiCapabilities& owned = Environment::of(env).capabilities;
  store(bits_of(owned) & ~bits_of(*unwanted), owned);
  return JVMTI_ERROR_NONE;
}

}  // namespace

void add_capability_functions(Table& table) {
  table.GetPotentialCapabilities = get_potential;
  table.GetCapabilities = get_owned;
  table.AddCapabilities = add_capabilities;
  table.RelinquishCapabilities = relinquish_capabilities;
}

}  // namespace peep::vm::jvmti
