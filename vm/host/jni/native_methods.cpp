// Calls from Java into C.
#include <ffi.h>

#include <array>
#include <bit>
#include <vector>

#include "vm/host/io/foreign_code.h"
#include "vm/host/jni/binding.h"
#include "vm/host/jni/environment.h"
#include "vm/host/jni/references.h"
#include "vm/host/jni/values.h"
#include "vm/host/processor/processor.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/host.h"
#include "vm/runtime/monitors/monitors.h"
#include "vm/runtime/process/check.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/pulse.h"
#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {
namespace {

constexpr size_t kMaxArguments = 257;  // the JNIEnv, the class, and as many parameters as a method may have

constexpr bool is_floating(Type type) { return type == Type::f || type == Type::d; }

// The arguments of a C call. A slot's bits are already what C expects in a register, floats included.
class NativeArguments {
 public:
  void add(uint64_t word, bool floating) {
    words_[count_] = word;
    is_floating_[count_++] = floating;
    float_count_ += floating ? 1 : 0;
  }
  void add(const void* pointer) { add(reinterpret_cast<uint64_t>(pointer), false); }
  void replace(size_t index, const void* pointer) { words_[index] = reinterpret_cast<uint64_t>(pointer); }

  // Returns the whole result register.
  uint64_t pass_to(void* function, bool returns_floating) {
    if (!processor::fits_in_registers(count_ - float_count_, float_count_))
      return pass_with_libffi(function, returns_floating);
    return processor::call_in_registers(function, {words_.data(), count_}, is_floating_.data(), returns_floating);
  }

 private:
  uint64_t pass_with_libffi(void* function, bool returns_floating) {
    const auto word_type = [](bool floating) { return floating ? &ffi_type_double : &ffi_type_uint64; };
    std::vector<ffi_type*> types(count_);
    std::vector<void*> values(count_);
    for (size_t at = 0; at < count_; ++at) {
      types[at] = word_type(is_floating_[at]);
      values[at] = &words_[at];
    }
    ffi_cif signature;
    if (ffi_prep_cif(&signature, FFI_DEFAULT_ABI, count_, word_type(returns_floating), types.data()) != FFI_OK) {
      fatal("libffi refused the signature of a native method");
    }
    uint64_t result = 0;
    ffi_call(&signature, FFI_FN(function), &result, values.data());
    return result;
  }

  std::array<uint64_t, kMaxArguments> words_;
  std::array<bool, kMaxArguments> is_floating_;
  size_t count_ = 0;
  size_t float_count_ = 0;
};

void add_parameters(NativeArguments& passed, const Method& method, const Slot* arguments) {
  const NoAllocation no_allocation;
  for (const std::string_view parameter : Parameters(method.descriptor)) {
    const Slot argument = *arguments++;
    if (type_of(parameter) == Type::reference) {
      passed.add(to_local(argument.as<Object*>()));
    } else {
      passed.add(argument.bits, is_floating(type_of(parameter)));
    }
  }
}

}  // namespace

Slot host::call_native_method(Method& method, const Slot* arguments) {
  const LocalScope locals;
  const bool is_static = method.is(acc::kStatic);
  jobject self = is_static ? nullptr : to_local((arguments++)->as<Object*>());

  NativeArguments passed;
  passed.add(jni_environment());
  passed.add(self);
  add_parameters(passed, method, arguments);

  // Only now that every reference is a local may anything allocate or run Java code.
  if (is_static) {
    self = to_local(mirror_of(*method.owner));
    passed.replace(1, self);
  }
  const ScopedLock lock(method.is(acc::kSynchronized) ? from_jni(self) : nullptr);
  if (method.jni_function == nullptr) bind_jni_method(method);
  if (is_native_memory_low) check_native_memory();

  const int64_t start_nanos = events::native_call_ended.is_watched() ? measured_nanos() : 0;
  uint64_t result = 0;
  const auto call = [&] { result = passed.pass_to(method.jni_function, is_floating(method.result)); };
  if (method.owner->loader->is_boot()) {
    call();
  } else {
    run_foreign_code(std::cref(call));
  }
  events::jni_returning(method, result);
  if (pulse::is_urging) end_slice();
  if (start_nanos != 0) events::native_call_ended(start_nanos);
  return current_thread->exception == Ref::null ? slot_from_c(method.result, std::bit_cast<jvalue>(result)) : Slot{};
}

}  // namespace peep::vm
