// The VM's side of java.lang.foreign.Linker. The class library knows the processor's calling convention: it takes
// structs apart, and names a register or a place on the stack for each piece. This reads those names.
#include <optional>

#include "vm/classfile/names.h"
#include "vm/host/foreign/downcall.h"
#include "vm/host/foreign/upcall.h"
#include "vm/host/processor/processor.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/library/foreign.h"

namespace peep::vm {
namespace {

const KnownField<int8_t> storage_type{"jdk/internal/foreign/abi/VMStorage", "type"};
const KnownField<int32_t> storage_index{"jdk/internal/foreign/abi/VMStorage", "indexOrOffset"};

// These two have the integer registers and then the others, each in the order of their use.
const KnownField<Array*> abi_inputs{"jdk/internal/foreign/abi/ABIDescriptor", "inputStorage", "[[L"};
const KnownField<Array*> abi_outputs{"jdk/internal/foreign/abi/ABIDescriptor", "outputStorage", "[[L"};
const KnownField<Object*> abi_function{"jdk/internal/foreign/abi/ABIDescriptor", "targetAddrStorage"};
const KnownField<Object*> abi_result_buffer{"jdk/internal/foreign/abi/ABIDescriptor", "retBufAddrStorage"};
const KnownField<Object*> abi_errno_buffer{"jdk/internal/foreign/abi/ABIDescriptor", "capturedStateStorage"};

const KnownField<Array*> upcall_inputs{"jdk/internal/foreign/abi/UpcallLinker$CallRegs", "argRegs", "[L"};
const KnownField<Array*> upcall_outputs{"jdk/internal/foreign/abi/UpcallLinker$CallRegs", "retRegs", "[L"};
const KnownField<int64_t> entry_point_stub{"jdk/internal/foreign/abi/NativeEntryPoint", "downcallStubAddress"};

const KnownField<Object*> type_of_handle{names::kMethodHandle, "type"};
const KnownField<Array*> parameters_of_type{"java/lang/invoke/MethodType", "ptypes", "[L"};
const KnownField<Object*> result_of_type{"java/lang/invoke/MethodType", "rtype"};

[[noreturn]] void refuse_convention() {
  raise(errors::kUnsupportedOperation, "Peep supports only this processor's calling convention for Linux");
}

bool is_same_storage(Object* one, Object* other) {
  return one->get(storage_type) == other->get(storage_type) && one->get(storage_index) == other->get(storage_index);
}

std::optional<CallPlace> register_among(Array* registers, Object* storage) {
  for (const CallPlace::Kind kind : {CallPlace::Kind::integer_register, CallPlace::Kind::float_register}) {
    Array* of_kind = as_array(registers->at(kind == CallPlace::Kind::integer_register ? 0 : 1));
    for (int32_t index = 0; index < of_kind->length; ++index) {
      if (is_same_storage(of_kind->at(index), storage)) return CallPlace{kind, static_cast<uint32_t>(index)};
    }
  }
  return std::nullopt;
}

CallPlace place_of_argument(Object& abi, Object* storage) {
  using enum CallPlace::Kind;
  if (storage == nullptr) return {unused};  // the second part of a pointer
  if (is_same_storage(storage, abi.get(abi_function))) return {function};
  if (is_same_storage(storage, abi.get(abi_result_buffer))) return {result_buffer};
  if (is_same_storage(storage, abi.get(abi_errno_buffer))) return {errno_buffer};
  if (const std::optional<CallPlace> place = register_among(abi.get(abi_inputs), storage)) {
    if (place->kind == float_register || place->index < processor::kIntegerRegisters) return *place;
    // On x86-64 the last one tells a variadic function how many floats are in registers, which libffi does anyway.
    return {processor::kHasResultAddressRegister ? result_address : unused};
  }
  const uint32_t offset = storage->get(storage_index);
  if (offset % sizeof(uint64_t) != 0) refuse_convention();
  return {stack, static_cast<uint32_t>(offset / sizeof(uint64_t))};
}

CallArrangement arrangement_of(Object& method_type, Object& abi, Array* inputs, Array* outputs) {
  // A system property can make the library use another system's convention.
  const size_t integer_inputs = as_array(abi.get(abi_inputs)->at(0))->length;
  if (integer_inputs != processor::kIntegerRegisters + 1) refuse_convention();

  CallArrangement arrangement;
  Array* types = method_type.get(parameters_of_type);
  assert(types->length == inputs->length);
  for (int32_t at = 0; at < inputs->length; ++at) {
    arrangement.parameters.push_back({class_of_mirror(types->at(at)).type, place_of_argument(abi, inputs->at(at))});
  }
  arrangement.result = class_of_mirror(method_type.get(result_of_type)).type;
  for (int32_t at = 0; at < outputs->length; ++at) {
    const std::optional<CallPlace> place = register_among(abi.get(abi_outputs), outputs->at(at));
    if (!place) refuse_convention();
    arrangement.result_registers.push_back(*place);
  }
  return arrangement;
}

// The arguments that these two leave out follow from the places, but for whether the function is critical. That lets
// HotSpot skip work that Peep never does.
int64_t make_downcall_stub(Object& method_type, Object& abi, Array* inputs, Array* outputs) {
  return reinterpret_cast<int64_t>(new FlatSignature(arrangement_of(method_type, abi, inputs, outputs)));
}

int64_t make_upcall_stub(Object& handle, Object& abi, Object& places) {
  const CallArrangement arrangement =
      arrangement_of(*handle.get(type_of_handle), abi, places.get(upcall_inputs), places.get(upcall_outputs));
  return reinterpret_cast<int64_t>(new_upcall_stub(&handle, arrangement));
}

// A call has its entry point among its arguments, so none is under way.
bool free_downcall_stub(int64_t stub) {
  delete reinterpret_cast<FlatSignature*>(stub);
  return true;
}

constexpr BuiltinMethod kEntryPointMethods[] = {builtin<do_nothing>("registerNatives"),
                                                builtin<make_downcall_stub>("makeDowncallStub"),
                                                builtin<free_downcall_stub>("freeDowncallStub0")};
constexpr BuiltinMethod kUpcallLinkerMethods[] = {builtin<do_nothing>("registerNatives"),
                                                  builtin<make_upcall_stub>("makeUpcallStub")};

const BuiltinClass entry_point_builtins("jdk/internal/foreign/abi/NativeEntryPoint", kEntryPointMethods);
const BuiltinClass upcall_linker_builtins("jdk/internal/foreign/abi/UpcallLinker", kUpcallLinkerMethods);

}  // namespace

Slot library::link_to_native(Method& linker, const Slot* arguments) {
  auto* entry_point = arguments[linker.argument_count - 1].as<Object*>();
  auto& signature = *reinterpret_cast<FlatSignature*>(entry_point->get(entry_point_stub));
  assert(signature.parameters().size() + 1 == linker.argument_count);
  return call_down(signature, arguments);
}

}  // namespace peep::vm
