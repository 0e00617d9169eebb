#include "vm/host/foreign/upcall.h"

#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>
#include <unordered_map>

#include "stats/plumbing/descriptor.h"
#include "vm/host/foreign/downcall.h"
#include "vm/host/jni/boundary.h"
#include "vm/host/waiting/stand_in.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/objects/root_table.h"

namespace peep::vm {
namespace {

struct UpcallStub {
  UpcallStub(Object* target, const CallArrangement& arrangement, ffi_closure* memory)
      : signature(arrangement), handle(jni_global_roots().add(target)), closure(memory) {}
  ~UpcallStub() {
    jni_global_roots().remove(handle);
    ffi_closure_free(closure);
  }

  FlatSignature signature;
  Ref* handle;
  ffi_closure* closure;
};

// By function. Never destroyed, since a library's own threads may call one while the process exits.
auto& upcall_stubs = *new std::unordered_map<void*, std::unique_ptr<UpcallStub>>;

// There is no result that could be made up. The VM's thread may be running, so nothing of the VM's is touched.
[[noreturn]] void refuse_upcall() {
  stats::write_all(STDERR_FILENO,
                   "peep: fatal: an upcall from outside a Java thread's native call is not supported, as from an OS "
                   "thread that native code started: all Java threads share one OS thread\n");
  _exit(EXIT_FAILURE);
}

// The class library reports what the program's own code throws, and exits. This is for whatever gets past it.
Slot run_handle(std::span<const Slot> arguments) {
  const ExceptionAside earlier;  // a JNI library's
  Method& entry = method_of_member_name(arguments[0].as<Object*>()->get(handle_form)->get(form_entry));
  Slot result{};
  if (!attempt([&] { result = call_with(entry, arguments); })) {
    fatal(fmt::format("an upcall ended in an uncaught {}", take_exception()->cls().java_name()));
  }
  return result;
}

void call_up(ffi_cif* /*cif*/, void* result, void** values, void* data) {
  using enum CallPlace::Kind;
  if (!Identity::is_borrowed() || !Identity::is_assumed(pthread_self())) refuse_upcall();
  if (is_heap_lent()) fatal("an upcall from a critical function, which has been given a heap segment");

  const auto& stub = *static_cast<UpcallStub*>(data);
  const FlatSignature& signature = stub.signature;
  alignas(FlatSignature::kFloatRegisterBytes) FlatSignature::ResultLayout::Buffer buffer{};
  const auto value_of = [&](size_t word) {
    if (word >= FlatSignature::kFirstArgument)
      return *static_cast<uint64_t*>(values[word - FlatSignature::kFirstArgument]);
    return reinterpret_cast<uint64_t>(word == FlatSignature::word_of(result_buffer) ? buffer.data() : result);
  };
  boost::container::small_vector<Slot, FlatSignature::kUsualWords> arguments{Slot::of(*stub.handle)};
  for (const auto [type, word] : signature.parameters()) arguments.push_back(slot_of_word(type, value_of(word)));

  // The handle may free its own stub, so all that is needed of that is read first.
  const FlatSignature::ResultLayout layout = signature.result_layout;
  const bool has_buffer = signature.uses(result_buffer), has_value = signature.result != Type::none;
  auto* registers = static_cast<uint64_t*>(result);
  // On x86-64 a struct's memory is the first argument, which the function must also return.
  if (!signature.uses(result_address) && signature.word_count() > FlatSignature::kFirstArgument) {
    registers[0] = value_of(FlatSignature::kFirstArgument);
  }

  const Slot value = run_handle({arguments.data(), arguments.size()});
  if (has_value) registers[0] = value.bits;
  if (has_buffer) layout.from_buffer(buffer.data(), registers);
}

}  // namespace

void* new_upcall_stub(Object* handle, const CallArrangement& arrangement) {
  void* function = nullptr;
  auto* closure = static_cast<ffi_closure*>(ffi_closure_alloc(sizeof(ffi_closure), &function));
  if (closure == nullptr) return nullptr;
  auto stub = std::make_unique<UpcallStub>(handle, arrangement, closure);
  if (ffi_prep_closure_loc(closure, stub->signature.cif(), call_up, stub.get(), function) != FFI_OK) return nullptr;
  upcall_stubs[function] = std::move(stub);
  return function;
}

bool free_upcall_stub(void* function) { return upcall_stubs.erase(function) != 0; }

}  // namespace peep::vm
