// An intrinsic does a JDK method's work at the call site, with no frame. It is a plain function that cannot
// allocate, throw or block. Where the real method would, the intrinsic declines before it has changed anything, and
// the call goes ahead after all.
//
// vm/runtime/library/java_type.h has the types that it may use. A null for a parameter that refuses one declines; so
// does returning an empty std::optional.
//
// One that loops over elements has a second function, which says how many that was. It takes the result, if there is
// one, and then as many of the same arguments as it needs. It runs only in a second handler, for when events::bulk_work
// is watched. With two callers, a long intrinsic stays inside its handler only if it is marked always_inline.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "interp/handlers/dispatch.h"
#include "interp/instructions/select.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/events.h"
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

[[gnu::noinline, gnu::cold]] inline void decline(Instruction* pc, Slot* fp, Carried carried) {
  plain_call_of (*as<CallInstruction>(pc).target)(pc, fp, carried);
}

template <auto Function>
struct Intrinsic;

template <class Result, class... Types, Result (*Function)(Types...)>
struct Intrinsic<Function> {
  using Value = typename Outcome<Result>::Value;
  static constexpr const Signature* signature = &kSignature<Value, Types...>;

  template <size_t... kIndex>
  [[gnu::always_inline]] static bool apply(const CallInstruction& call, Slot* fp, Carried& carried,
                                           std::index_sequence<kIndex...> /*unused*/) {
    [[maybe_unused]] const uint16_t* registers = call.argument_list(sizeof...(Types));
    if (!(is_value_for<Types>(fp[registers[kIndex]]) && ...)) return false;
    if constexpr (std::is_void_v<Result>) {
      Function(JavaType<Types>::from(fp[registers[kIndex]])...);
    } else if constexpr (std::is_same_v<Result, Value>) {
      const Value result = Function(JavaType<Types>::from(fp[registers[kIndex]])...);
      put_result(fp[call.tail.result], Slot::of(result), carried);
    } else {
      const Result result = Function(JavaType<Types>::from(fp[registers[kIndex]])...);
      if (!result) return false;
      if constexpr (!std::is_void_v<Value>) put_result(fp[call.tail.result], Slot::of(*result), carried);
    }
    return true;
  }

  PEEP_OPERATION(pc, fp, carried) {
    if (!apply(as<CallInstruction>(pc), fp, carried, std::index_sequence_for<Types...>{})) [[unlikely]]
      return decline(pc, fp, carried);
    Next::go(after<CallInstruction>(pc), fp, carried);
  }
};

template <class... Types, size_t... kIndex>
uint64_t measure(uint64_t (*elements)(Types...), [[maybe_unused]] const Slot* values,
                 std::index_sequence<kIndex...> /*unused*/) {
  return elements(JavaType<Types>::from(values[kIndex])...);
}

template <class... Types>
uint64_t measure(uint64_t (*elements)(Types...), const Slot* values) {
  return measure(elements, values, std::index_sequence_for<Types...>{});
}

template <auto Function, auto Elements>
struct MeasuredIntrinsic;

template <class Result, class... Types, Result (*Function)(Types...), auto Elements>
struct MeasuredIntrinsic<Function, Elements> {
  using Plain = Intrinsic<Function>;
  using Value = typename Plain::Value;

  // Apart from the handler, for its temporaries.
  template <size_t... kIndex>
  [[gnu::noinline]] static bool apply(const CallInstruction& call, Slot* fp, std::index_sequence<kIndex...> indices) {
    // The result may take an argument's register.
    Slot values[] = {{}, fp[call.argument_list(sizeof...(Types))[kIndex]]...};
    Carried unused{};
    if (!Plain::apply(call, fp, unused, indices)) return false;
    values[0] = fp[call.tail.result];
    events::bulk_work(call.target, measure(Elements, values + (std::is_void_v<Value> ? 1 : 0)));
    return true;
  }

  PEEP_OPERATION(pc, fp, carried) {
    save_state(pc, fp, carried);
    if (!apply(as<CallInstruction>(pc), fp, std::index_sequence_for<Types...>{})) [[unlikely]]
      return decline(pc, fp, carried);
    carried.last_result = fp[as<CallInstruction>(pc).tail.result].bits;
    Next::go(after<CallInstruction>(pc), fp, carried);
  }
};

}  // namespace ops

struct Intrinsic {
  Handler handler;
  const Signature* signature;
  Handler measuring_handler = handler;

  Handler chosen_handler() const { return events::bulk_work.is_watched() ? measuring_handler : handler; }
};

template <auto Function>
constexpr Intrinsic kIntrinsic{handle<ops::Intrinsic<Function>>, ops::Intrinsic<Function>::signature};

template <auto Function, auto Elements>
constexpr Intrinsic kBulkIntrinsic{handle<ops::Intrinsic<Function>>, ops::Intrinsic<Function>::signature,
                                   handle<ops::MeasuredIntrinsic<Function, Elements>>};

}  // namespace peep::vm
