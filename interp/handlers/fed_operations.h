// The operations that have a second handler, for when one of their inputs is the last result. See feeding.h.
#pragma once

#include "interp/handlers/arithmetic.h"
#include "interp/handlers/branches.h"
#include "interp/handlers/calls.h"
#include "interp/handlers/families.h"
#include "interp/handlers/objects.h"

namespace peep::vm::ops {

template <class Operation, Inputs::Field kField>
struct Fed {
  PEEP_OPERATION(pc, fp, carried) {
    assert(inputs.of(kField).bits == carried.last_result);
    Operation::template run<Next>(pc, fp, carried, {pc, fp, kField, {carried.last_result}});
  }
};

template <class Operation>
using FedByA = AnyOf<Fed<Operation, Inputs::Field::a>>;
template <class Operation>
using FedByB = AnyOf<Fed<Operation, Inputs::Field::b>>;
template <class Operation>
using FedByBOrC = AnyOf<Fed<Operation, Inputs::Field::b>, Fed<Operation, Inputs::Field::c>>;

// These overloads are only declared, for their results' types. An operation that can stop and be tried again may be fed
// by nothing but `b`.
// clang-format off
AnyOf<> fed_forms(...);
template <class T> FedByB<GetField<T>> fed_forms(GetField<T>);
template <class T> FedByA<PutField<T>> fed_forms(PutField<T>);
template <class T> FedByBOrC<GetElement<T, FromRegister>> fed_forms(GetElement<T, FromRegister>);
template <std::integral T> FedByA<PutElement<T, FromRegister>> fed_forms(PutElement<T, FromRegister>);
template <class T, class F> FedByBOrC<Binary<T, F, FromRegister>> fed_forms(Binary<T, F, FromRegister>);
template <class T, class F> FedByB<Binary<T, F, FromConstant>> fed_forms(Binary<T, F, FromConstant>);
template <class T, bool k> FedByB<Shift<T, k, FromConstant>> fed_forms(Shift<T, k, FromConstant>);
template <class T, bool k> FedByB<DivideByConstant<T, k>> fed_forms(DivideByConstant<T, k>);
template <class From, class To> FedByB<Convert<From, To>> fed_forms(Convert<From, To>);
template <class T, Condition k, Comparand r> FedByA<Branch<T, k, r, false>> fed_forms(Branch<T, k, r, false>);
template <class T, Condition k, class B = Branch<T, k, Comparand::in_register, false>>
decltype(FedByA<B>{} | FedByB<B>{}) fed_forms(Branch<T, k, Comparand::in_register, false>);
template <class Test> FedByB<CheckCast<Test>> fed_forms(CheckCast<Test>);
FedByB<GuardTarget<Dispatch::handle>> fed_forms(GuardTarget<Dispatch::handle>);
FedByB<GuardReceiver> fed_forms(GuardReceiver);
FedByB<CheckReceiver> fed_forms(CheckReceiver);
FedByB<ArrayLength> fed_forms(ArrayLength);
FedByB<Move> fed_forms(Move);
FedByB<Return> fed_forms(Return);
// clang-format on

template <class... Operations>
constexpr auto only_fed(AnyOf<Operations...> /*list*/) {
  return (AnyOf<>{} | ... | decltype(fed_forms(Operations{})){});
}

constexpr auto or_fed(auto list) { return list | only_fed(list); }

}  // namespace peep::vm::ops
