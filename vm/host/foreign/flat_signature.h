// A C function's type, once the class library has given each value its register or its word of the stack.
//
// libffi is told nothing of the real structs and unions. It is given a signature of whole words that happens to fill
// the same places: integers for the integer registers, doubles for the others, and then integers for the stack.
#pragma once

#include <ffi.h>

#include <array>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "vm/classfile/descriptor.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

struct CallPlace {
  enum class Kind : uint8_t {
    // The stub's own, one word each.
    unused,
    function,        // the address to call
    result_buffer,   // where a result of several registers lies, one after the other
    errno_buffer,    // where errno is to be kept
    result_address,  // see processor::kHasResultAddressRegister
    // The C function's arguments.
    integer_register,
    float_register,
    stack,
  };

  Kind kind = Kind::unused;
  uint32_t index = 0;  // among the argument or result registers of its kind, or the stack's words
};

// The Java side of a downcall or an upcall.
struct CallArrangement {
  // An int, a long, a float or a double. In a downcall it may also be a pointer in two parts: an array or null, which
  // has the place, and then a long to add to its address.
  struct Parameter {
    Type type;
    CallPlace place;
  };

  std::vector<Parameter> parameters;
  Type result = Type::none;  // also if it takes several registers
  std::vector<CallPlace> result_registers;
};

class FlatSignature {
 public:
  static constexpr size_t kMostResultRegisters = 4;
  static constexpr size_t kFloatRegisterBytes = 16;  // in a result buffer
  static constexpr size_t kUsualWords = 32;
  static constexpr size_t kFirstArgument = static_cast<size_t>(CallPlace::Kind::integer_register);

  // One call's values: the stub's own, and from kFirstArgument on libffi's arguments.
  using Words = boost::container::small_vector<uint64_t, kUsualWords>;
  static constexpr size_t word_of(CallPlace::Kind own) { return static_cast<size_t>(own); }

  struct Parameter {
    Type type;
    uint32_t word;
  };

  // Where libffi has the result's registers, a word each, and where the class library has them.
  class ResultLayout {
   public:
    using Buffer = std::array<std::byte, kMostResultRegisters * kFloatRegisterBytes>;

    explicit ResultLayout(std::span<const CallPlace> registers);
    void to_buffer(const uint64_t* registers, std::byte* buffer) const;
    void from_buffer(const std::byte* buffer, uint64_t* registers) const;

   private:
    std::array<uint8_t, kMostResultRegisters> offsets_{};
    size_t count_ = 0;
  };

  explicit FlatSignature(const CallArrangement& arrangement);
  FlatSignature(const FlatSignature&) = delete;
  FlatSignature& operator=(const FlatSignature&) = delete;

  ffi_cif* cif() { return &cif_; }
  size_t word_count() const { return kFirstArgument + argument_types_.size(); }
  std::span<const Parameter> parameters() const { return parameters_; }
  bool uses(CallPlace::Kind own) const { return uses_[word_of(own)]; }

  const Type result;
  const ResultLayout result_layout;

 private:
  ffi_type* result_type(std::span<const CallPlace> registers);

  std::vector<Parameter> parameters_;
  std::array<bool, kFirstArgument> uses_{};
  std::vector<ffi_type*> argument_types_, result_members_;
  ffi_type result_struct_{};
  ffi_cif cif_{};
};

// C leaves anything in the upper half of a register that holds an int or a float.
inline Slot slot_of_word(Type type, uint64_t word) {
  return {type == Type::i || type == Type::f ? static_cast<uint32_t>(word) : word};
}

}  // namespace peep::vm
