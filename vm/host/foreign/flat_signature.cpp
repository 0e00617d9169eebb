#include "vm/host/foreign/flat_signature.h"

#include <algorithm>
#include <cstring>

#include "vm/host/processor/processor.h"
#include "vm/runtime/exceptions/raise.h"

namespace peep::vm {
namespace {

size_t places_used(const CallArrangement& arrangement, CallPlace::Kind kind) {
  size_t count = 0;
  for (const auto& [type, place] : arrangement.parameters) {
    if (place.kind == kind) count = std::max<size_t>(count, place.index + 1);
  }
  return count;
}

ffi_type* type_of_register(CallPlace place) {
  return place.kind == CallPlace::Kind::float_register ? &ffi_type_double : &ffi_type_uint64;
}

}  // namespace

FlatSignature::ResultLayout::ResultLayout(std::span<const CallPlace> registers) {
  size_t offset = 0;
  for (const CallPlace place : registers) {
    offsets_.at(count_++) = offset;
    offset += place.kind == CallPlace::Kind::float_register ? kFloatRegisterBytes : sizeof(uint64_t);
  }
}

void FlatSignature::ResultLayout::to_buffer(const uint64_t* registers, std::byte* buffer) const {
  for (size_t at = 0; at < count_; ++at) std::memcpy(buffer + offsets_[at], &registers[at], sizeof(uint64_t));
}

void FlatSignature::ResultLayout::from_buffer(const std::byte* buffer, uint64_t* registers) const {
  for (size_t at = 0; at < count_; ++at) std::memcpy(&registers[at], buffer + offsets_[at], sizeof(uint64_t));
}

FlatSignature::FlatSignature(const CallArrangement& arrangement)
    : result(arrangement.result), result_layout(arrangement.result_registers) {
  using enum CallPlace::Kind;
  const size_t stack_words = places_used(arrangement, stack);
  // An integer goes on the stack only once their registers are full.
  const size_t integers = stack_words != 0 ? processor::kIntegerRegisters : places_used(arrangement, integer_register);
  const size_t floats = places_used(arrangement, float_register);
  argument_types_.assign(integers + floats + stack_words, &ffi_type_uint64);
  std::ranges::fill(std::span(argument_types_).subspan(integers, floats), &ffi_type_double);

  for (const auto& [type, place] : arrangement.parameters) {
    size_t word = word_of(place.kind);
    if (word < kFirstArgument) {
      uses_[word] = true;
    } else {
      word = kFirstArgument + place.index + (place.kind != integer_register ? integers : 0) +
             (place.kind == stack ? floats : 0);
    }
    parameters_.push_back({type, static_cast<uint32_t>(word)});
  }

  if (ffi_prep_cif(&cif_, FFI_DEFAULT_ABI, argument_types_.size(), result_type(arrangement.result_registers),
                   argument_types_.data()) != FFI_OK) {
    fatal("libffi refused the signature of a foreign function");
  }
}

ffi_type* FlatSignature::result_type(std::span<const CallPlace> registers) {
  if (uses(CallPlace::Kind::result_address)) {
    // Any struct that is too large for registers has libffi use that one, and leave the memory to the function.
    result_members_.assign(kMostResultRegisters, &ffi_type_uint64);
  } else if (registers.size() <= 1) {
    return type_of_register(registers.empty() ? CallPlace{} : registers[0]);
  }
  for (const CallPlace place : registers) result_members_.push_back(type_of_register(place));
  result_members_.push_back(nullptr);
  result_struct_ = {.size = 0, .alignment = 0, .type = FFI_TYPE_STRUCT, .elements = result_members_.data()};
  return &result_struct_;
}

}  // namespace peep::vm
