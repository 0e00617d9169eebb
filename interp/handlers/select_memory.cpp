#include "interp/handlers/objects.h"
#include "interp/handlers/select.h"

namespace peep::vm {
namespace {

using namespace ops;

// Loads differ only in size and sign.
template <template <class, class...> class Load, class... Rest>
Handler load(Type type) {
  switch (type) {
    case Type::z:
    case Type::b:
      return handle<Load<int8_t, Rest...>>;
    case Type::c:
      return handle<Load<uint16_t, Rest...>>;
    case Type::s:
      return handle<Load<int16_t, Rest...>>;
    default:
      return is_wide(type) ? handle<Load<uint64_t, Rest...>> : handle<Load<uint32_t, Rest...>>;
  }
}

template <template <class, class...> class Store, class... Rest>
Handler store(Type type) {
  switch (type) {
    case Type::b:
      return handle<Store<int8_t, Rest...>>;
    case Type::c:
    case Type::s:
      return handle<Store<uint16_t, Rest...>>;
    case Type::reference:
      return handle<Store<Ref, Rest...>>;
    default:
      return is_wide(type) ? handle<Store<uint64_t, Rest...>> : handle<Store<uint32_t, Rest...>>;
  }
}

}  // namespace

Handler select::get_field(Type type) { return load<GetField>(type); }

Handler select::put_field(Type type) { return type == Type::z ? handle<PutField<bool>> : store<PutField>(type); }

Handler select::get_static(Type type) { return load<GetStatic>(type); }

Handler select::put_static(Type type) { return type == Type::z ? handle<PutStatic<bool>> : store<PutStatic>(type); }

Handler select::get_element(Type type, bool constant_index) {
  return constant_index ? load<GetElement, FromConstant>(type) : load<GetElement, FromRegister>(type);
}

Handler select::put_element(Type type, bool constant_index) {
  return constant_index ? store<PutElement, FromConstant>(type) : store<PutElement, FromRegister>(type);
}

Handler select::new_array(Type element) {
  constexpr Handler kBySize[] = {handle<NewArray<1>>, handle<NewArray<2>>, handle<NewArray<4>>, handle<NewArray<8>>};
  return kBySize[std::countr_zero(size_of(element))];
}

Handler select::type_test(Opcode opcode, bool by_display) {
  if (opcode == Opcode::checkcast) return by_display ? handle<CheckCast<ByDisplay>> : handle<CheckCast<ByCache>>;
  return by_display ? handle<InstanceOf<ByDisplay>> : handle<InstanceOf<ByCache>>;
}

}  // namespace peep::vm
