#include "interp/handlers/arithmetic.h"
#include "interp/handlers/select.h"

namespace peep::vm {
namespace {

using namespace ops;

struct Forms {
  Handler with_register, with_constant;
};

template <class T, class Function>
constexpr Forms kBinary{handle<Binary<T, Function, FromRegister>>, handle<Binary<T, Function, FromConstant>>};

template <class T, class Function>
constexpr Forms kRegisterOnly{handle<Binary<T, Function, FromRegister>>, nullptr};

template <class T, bool kLeft>
constexpr Forms kShift{handle<Shift<T, kLeft, FromRegister>>, handle<Shift<T, kLeft, FromConstant>>};

// clang-format off
// In opcode order, from iadd, ishl and lcmp.
constexpr Forms kArithmetic[] = {
    kBinary<Int, Add>,                 kBinary<Long, Add>,                kBinary<float, Add>,       kBinary<double, Add>,
    kBinary<Int, Subtract>,            kBinary<Long, Subtract>,           kBinary<float, Subtract>,  kBinary<double, Subtract>,
    kBinary<Int, Multiply>,            kBinary<Long, Multiply>,           kBinary<float, Multiply>,  kBinary<double, Multiply>,
    kRegisterOnly<int32_t, Divide>,    kRegisterOnly<int64_t, Divide>,    kBinary<float, Divide>,    kBinary<double, Divide>,
    kRegisterOnly<int32_t, Remainder>, kRegisterOnly<int64_t, Remainder>, kBinary<float, Remainder>, kBinary<double, Remainder>,
};
constexpr Forms kBitwise[] = {
    kShift<Int, true>,      kShift<Long, true>,
    kShift<int32_t, false>, kShift<int64_t, false>,
    kShift<Int, false>,     kShift<Long, false>,
    kBinary<Int, And>,      kBinary<Long, And>,
    kBinary<Int, Or>,       kBinary<Long, Or>,
    kBinary<Int, Xor>,      kBinary<Long, Xor>,
};
constexpr Forms kComparisons[] = {
    kBinary<int64_t, Compare<0>>,
    kBinary<float, Compare<-1>>,  kBinary<float, Compare<1>>,
    kBinary<double, Compare<-1>>, kBinary<double, Compare<1>>,
};

// From ineg and i2l.
constexpr Handler kNegations[] = {handle<Negate<Int>>, handle<Negate<Long>>, handle<Negate<float>>, handle<Negate<double>>};
constexpr Handler kConversions[] = {
    handle<Convert<int32_t, int64_t>>, handle<Convert<int32_t, float>>,    handle<Convert<int32_t, double>>,
    handle<Convert<int64_t, int32_t>>, handle<Convert<int64_t, float>>,    handle<Convert<int64_t, double>>,
    handle<Convert<float, int32_t>>,   handle<Convert<float, int64_t>>,    handle<Convert<float, double>>,
    handle<Convert<double, int32_t>>,  handle<Convert<double, int64_t>>,   handle<Convert<double, float>>,
    handle<Convert<int32_t, int8_t>>,  handle<Convert<int32_t, uint16_t>>, handle<Convert<int32_t, int16_t>>,
};
// clang-format on

const Forms& forms_of(Opcode opcode) {
  if (opcode >= Opcode::lcmp) return kComparisons[opcode - Opcode::lcmp];
  return opcode >= Opcode::ishl ? kBitwise[opcode - Opcode::ishl] : kArithmetic[opcode - Opcode::iadd];
}

}  // namespace

Handler select::binary(Opcode opcode, bool constant_right) {
  return constant_right ? forms_of(opcode).with_constant : forms_of(opcode).with_register;
}

Handler select::division_by_constant(Opcode opcode) {
  switch (opcode) {
    case Opcode::idiv:
      return handle<DivideByConstant<int32_t, false>>;
    case Opcode::irem:
      return handle<DivideByConstant<int32_t, true>>;
    case Opcode::ldiv:
      return handle<DivideByConstant<int64_t, false>>;
    default:
      return handle<DivideByConstant<int64_t, true>>;
  }
}

Handler select::unary(Opcode opcode) {
  return opcode >= Opcode::i2l ? kConversions[opcode - Opcode::i2l] : kNegations[opcode - Opcode::ineg];
}

}  // namespace peep::vm
