// An intrinsic does a JDK method's work at the call site, with no frame. It is a plain function that cannot
// allocate, throw or block. Where the real method would, the intrinsic declines before it has changed anything, and
// the call goes ahead after all.
//
// vm/runtime/library/java_type.h has the types that it may use. A null for a parameter that refuses one declines; so
// does returning an empty std::optional.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "interp/handlers/dispatch.h"
#include "interp/instructions/select.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/library/java_type.h"

namespace peep::vm {

// What a void method's intrinsic returns if it may also decline.
struct Done {};
using Attempted = std::optional<Done>;
constexpr Attempted kDone = Done{};

namespace ops {

// The result of the Java method.
template <class Result>
struct Outcome {
  using Value = Result;
};
template <class T>
struct Outcome<std::optional<T>> {
  using Value = std::conditional_t<std::is_same_v<T, Done>, void, T>;
};

// Apart from its caller, in which a temporary would keep the last call from becoming a jump.
[[gnu::noinline, gnu::cold]] inline Handler plain_call_of(const Method& method) {
  return select::call(method.is(acc::kStatic) ? CallKind::static_ : CallKind::direct, method.argument_count).handler();
}

[[gnu::noinline, gnu::cold]] inline void decline(Instruction* pc, Slot* fp, int64_t budget) {
  plain_call_of (*as<CallInstruction>(pc).target)(pc, fp, budget);
}

template <auto Function>
struct Intrinsic;

template <class Result, class... Types, Result (*Function)(Types...)>
struct Intrinsic<Function> {
  using Value = typename Outcome<Result>::Value;
  static constexpr const Signature* signature = &kSignature<Value, Types...>;

  template <size_t... kIndex>
  [[gnu::always_inline]] static bool apply(const CallInstruction& call, Slot* fp,
                                           std::index_sequence<kIndex...> /*unused*/) {
    [[maybe_unused]] const uint16_t* registers = call.argument_list(sizeof...(Types));
    if (!(is_value_for<Types>(fp[registers[kIndex]]) && ...)) return false;
    if constexpr (std::is_void_v<Result>) {
      Function(JavaType<Types>::from(fp[registers[kIndex]])...);
    } else if constexpr (std::is_same_v<Result, Value>) {
      fp[call.tail.result] = Slot::of(Function(JavaType<Types>::from(fp[registers[kIndex]])...));
    } else {
      const Result result = Function(JavaType<Types>::from(fp[registers[kIndex]])...);
      if (!result) return false;
      if constexpr (!std::is_void_v<Value>) fp[call.tail.result] = Slot::of(*result);
    }
    return true;
  }

  PEEP_OPERATION(pc, fp, budget) {
    if (!apply(as<CallInstruction>(pc), fp, std::index_sequence_for<Types...>{})) [[unlikely]]
      return decline(pc, fp, budget);
    Next::go(after<CallInstruction>(pc), fp, budget);
  }
};

}  // namespace ops

struct Intrinsic {
  Handler handler;
  const Signature* signature;
};

template <auto Function>
constexpr Intrinsic kIntrinsic{handle<ops::Intrinsic<Function>>, ops::Intrinsic<Function>::signature};

}  // namespace peep::vm
