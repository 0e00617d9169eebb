#include "vm/jdk/common/natives/widening.h"

#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/boxes.h"

namespace peep::vm {
namespace {

bool widens(Type from, Type to) {
  constexpr std::string_view kAscending = "BSIJFD";
  // A char widens to the same types as a short.
  const size_t from_rank = kAscending.find(static_cast<char>(from == Type::c ? Type::s : from));
  const size_t to_rank = kAscending.find(static_cast<char>(to));
  return to_rank != std::string_view::npos && from_rank < to_rank;
}

}  // namespace

Slot widen(Type from, Type to, Slot value) {
  if (from == to) return value;
  if (!widens(from, to)) raise_argument_mismatch();
  if (from == Type::f) return Slot::of<double>(value.as<float>());
  const int64_t whole = from == Type::j ? value.as<int64_t>() : value.as<int32_t>();
  if (to == Type::j) return Slot::of(whole);
  if (to == Type::f) return Slot::of(static_cast<float>(whole));
  if (to == Type::d) return Slot::of(static_cast<double>(whole));
  return value;  // a slot holds the narrow types as ints
}

Slot unbox_and_widen(Object* box, Type to) {
  if (box == nullptr) raise(errors::kIllegalArgument);
  const Type from = boxed_type(box);
  if (from == Type::reference) raise_argument_mismatch();
  return widen(from, to, unbox(box));
}

void raise_argument_mismatch() { raise(errors::kIllegalArgument, "argument type mismatch"); }

}  // namespace peep::vm
