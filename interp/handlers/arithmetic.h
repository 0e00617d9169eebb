// Moves, arithmetic and conversions: a = b OP c.
#pragma once

#include <cmath>
#include <functional>
#include <limits>

#include "interp/handlers/dispatch.h"
#include "interp/handlers/slow_paths.h"

namespace peep::vm::ops {

struct Move {
  PEEP_OPERATION(pc, fp, carried) {
    put_result(fp[pc->a], inputs.b(), carried);
    Next::go(after(pc), fp, carried);
  }
};

template <class T>
struct Constant {
  PEEP_OPERATION(pc, fp, carried) {
    put_result(fp[pc->a], Slot::of(FromConstant::value<T>(inputs)), carried);
    Next::go(after<FromConstant::Layout<T>>(pc), fp, carried);
  }
};

// Java's integers wrap, so sums and products are taken as unsigned.
using Int = uint32_t;
using Long = uint64_t;
using Add = std::plus<>;
using Subtract = std::minus<>;
using Multiply = std::multiplies<>;
using And = std::bit_and<>;
using Or = std::bit_or<>;
using Xor = std::bit_xor<>;

struct Divide {
  template <class T>
  T operator()(T left, T right) const {
    if constexpr (std::is_integral_v<T>) {
      if (right == -1) return static_cast<T>(-static_cast<std::make_unsigned_t<T>>(left));
    }
    return left / right;
  }
};

struct Remainder {
  template <class T>
  T operator()(T left, T right) const {
    if constexpr (std::is_integral_v<T>) {
      return right == -1 ? 0 : left % right;
    } else {
      return std::fmod(left, right);
    }
  }
};

// lcmp, fcmpl and the like, where no branch follows.
template <int kIfUnordered>
struct Compare {
  template <class T>
  int32_t operator()(T left, T right) const {
    if (left == right) return 0;
    if (left < right) return -1;
    return left > right ? 1 : kIfUnordered;
  }
};

template <class T, class Function, class Right>
struct Binary {
  PEEP_OPERATION(pc, fp, carried) {
    const T right = Right::template value<T>(inputs);
    if constexpr (std::is_integral_v<T> && (std::is_same_v<Function, Divide> || std::is_same_v<Function, Remainder>)) {
      if (right == 0) [[unlikely]]
        return stop_for<throw_division_by_zero>(pc, fp, carried);
    }
    put_result(fp[pc->a], Slot::of(Function{}(inputs.b().as<T>(), right)), carried);
    Next::go(after<typename Right::template Layout<T>>(pc), fp, carried);
  }
};

// A signed T shifts right arithmetically.
template <class T, bool kLeft, class Distance>
struct Shift {
  PEEP_OPERATION(pc, fp, carried) {
    const uint32_t distance = Distance::template value<uint32_t>(inputs) % (8 * sizeof(T));
    const T value = inputs.b().as<T>();
    put_result(fp[pc->a], Slot::of<T>(kLeft ? value << distance : value >> distance), carried);
    Next::go(after(pc), fp, carried);
  }
};

// Granlund and Montgomery's signed division by an invariant integer.
template <class T, bool kRemainder>
struct DivideByConstant {
  PEEP_OPERATION(pc, fp, carried) {
    const auto& division = as<DivisionInstruction>(pc);
    const int64_t dividend = inputs.b().as<T>();
    const auto high = static_cast<int64_t>(static_cast<__int128>(dividend) * static_cast<int64_t>(division.x) >> 64);
    const int64_t quotient = ((dividend + high) >> division.c) - (dividend >> 63);
    put_result(fp[pc->a], Slot::of(static_cast<T>(kRemainder ? dividend - quotient * division.divisor : quotient)),
               carried);
    Next::go(after<DivisionInstruction>(pc), fp, carried);
  }
};

template <class T>
struct Negate {
  PEEP_OPERATION(pc, fp, carried) {
    put_result(fp[pc->a], Slot::of<T>(-inputs.b().as<T>()), carried);
    Next::go(after(pc), fp, carried);
  }
};

template <class From, class To>
struct Convert {
  static To convert(From value) {
    if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
      constexpr auto kLimit = -static_cast<From>(std::numeric_limits<To>::min());
      if (!(std::abs(value) < kLimit)) [[unlikely]] {
        if (std::isnan(value)) return 0;
        return value > 0 ? std::numeric_limits<To>::max() : std::numeric_limits<To>::min();
      }
    }
    return static_cast<To>(value);
  }

  PEEP_OPERATION(pc, fp, carried) {
    put_result(fp[pc->a], Slot::of(convert(inputs.b().as<From>())), carried);
    Next::go(after(pc), fp, carried);
  }
};

}  // namespace peep::vm::ops
