// An intrinsic does a JDK method's work at the call site, with no frame. It is a plain function that cannot
// allocate, throw or block. Where the real method would, the intrinsic declines before it has changed anything, and
// the call goes ahead after all.
//
// Parameters are primitives, Object* (which may be null), Object&, or std::span of an array's elements. A null for
// either of the last two declines; so does returning an empty std::optional.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "interp/handlers/dispatch.h"
#include "interp/instructions/select.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {

// What a void method's intrinsic returns if it may also decline.
using Attempted = std::optional<bool>;
constexpr Attempted kDone = true;

namespace ops {

template <class T>
struct Parameter {
  static bool accepts(Slot /*argument*/) { return true; }
  static T from(Slot argument) { return argument.as<T>(); }
};

template <>
struct Parameter<Object&> {
  static bool accepts(Slot argument) { return argument.as<Ref>() != Ref::null; }
  static Object& from(Slot argument) { return *argument.as<Object*>(); }
};

template <class T>
struct Parameter<std::span<T>> : Parameter<Object&> {
  static std::span<T> from(Slot argument) {
    auto* array = argument.as<Array*>();
    return {array->data<T>(), static_cast<uint32_t>(array->length)};
  }
};

[[gnu::noinline, gnu::cold]] inline void decline(Instruction* pc, Slot* fp, int64_t budget) {
  const Method& method = *as<CallInstruction>(pc).target;
  select::call(method.is(acc::kStatic) ? CallKind::static_ : CallKind::direct, method.argument_count)
      .handler()(pc, fp, budget);
}

template <auto Function>
struct Intrinsic {
  template <class Result, class... Parameters, size_t... kIndex>
  [[gnu::always_inline]] static bool apply(Result (* /*unused*/)(Parameters...), const CallInstruction& call, Slot* fp,
                                           std::index_sequence<kIndex...> /*unused*/) {
    [[maybe_unused]] const uint16_t* registers = call.argument_list(sizeof...(Parameters));
    if (!(Parameter<Parameters>::accepts(fp[registers[kIndex]]) && ...)) return false;
    if constexpr (std::is_void_v<Result>) {
      Function(Parameter<Parameters>::from(fp[registers[kIndex]])...);
    } else if constexpr (std::is_class_v<Result>) {
      const Result result = Function(Parameter<Parameters>::from(fp[registers[kIndex]])...);
      if (!result) return false;
      fp[call.tail.result] = Slot::of(*result);
    } else {
      fp[call.tail.result] = Slot::of(Function(Parameter<Parameters>::from(fp[registers[kIndex]])...));
    }
    return true;
  }

  template <class Result, class... Parameters>
  static constexpr auto indices(Result (* /*unused*/)(Parameters...)) {
    return std::index_sequence_for<Parameters...>{};
  }

  PEEP_OPERATION(pc, fp, budget) {
    if (!apply(Function, as<CallInstruction>(pc), fp, indices(Function))) [[unlikely]]
      return decline(pc, fp, budget);
    Next::go(after<CallInstruction>(pc), fp, budget);
  }
};

}  // namespace ops

template <auto Function>
constexpr Handler kIntrinsic = handle<ops::Intrinsic<Function>>;

}  // namespace peep::vm
