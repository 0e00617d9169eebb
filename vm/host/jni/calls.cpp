// Calls from C into Java: the Call…Method families, and NewObject.
#include <cstdarg>
#include <vector>

#include "vm/host/jni/table.h"
#include "vm/host/jni/values.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

enum class CallStyle : uint8_t { by_receiver, exact, no_receiver, constructor };

// The next argument, from an array or from a C argument list, where narrow types have been promoted.
Slot next_argument(Type type, const jvalue*& array) { return slot_from_c(type, *array++); }

// By pointer, because on some processors a va_list is copied when it is passed.
Slot next_argument(Type type, va_list* list) {
  jvalue value{.j = 0};
  if (type == Type::reference) {
    value.l = va_arg(*list, jobject);
  } else if (type == Type::j) {
    value.j = va_arg(*list, jlong);
  } else if (type == Type::f) {
    value.f = static_cast<jfloat>(va_arg(*list, jdouble));
  } else if (type == Type::d) {
    value.d = va_arg(*list, jdouble);
  } else {
    value.i = va_arg(*list, jint);  // the narrower members overlay its low bytes
  }
  return slot_from_c(type, value);
}

Object* allocate_object(jclass type) { return library::new_blank_instance(class_from_jni(type)); }

// `target` is the receiver, or the class to instantiate.
template <class Source>
Slot invoke(CallStyle dispatch, jobject target, jmethodID id, Source source) {
  return guarded([&] {
    const Handle receiver(dispatch == CallStyle::constructor ? allocate_object(static_cast<jclass>(target))
                                                             : from_jni(target));
    Method* method = &method_from_jni(id);
    if (dispatch != CallStyle::no_receiver) non_null(receiver.get());
    if (dispatch == CallStyle::by_receiver && !method->is_constructor()) {
      method = &select_method(receiver->cls(), *method);
    }
    if (method->is(acc::kAbstract)) raise(errors::kAbstractMethod, method->source_name());

    std::vector<Slot> arguments;
    arguments.reserve(method->argument_count);
    if (dispatch != CallStyle::no_receiver) arguments.push_back(Slot::of(receiver.get()));
    for (const std::string_view parameter : Parameters(method->descriptor)) {
      arguments.push_back(next_argument(type_of(parameter), source));
    }
    const Slot result = call_with(*method, arguments);
    if (dispatch == CallStyle::constructor) return Slot::of(receiver.get());
    return method->result == Type::none ? Slot{} : result;
  });
}

template <class Result>
Result to_c(Slot result) {
  if constexpr (std::is_same_v<Result, jobject>) {
    return to_local(result.as<Object*>());
  } else if constexpr (!std::is_void_v<Result>) {
    return result.as<Result>();
  }
}

// The three forms of one function. `Ignored` is the class that a nonvirtual call names.
template <class Result, CallStyle Kind, class Target, class... Ignored>
struct Forms {
  static Result variadic(JNIEnv* /*env*/, Target target, Ignored... /*cls*/, jmethodID id, ...) {
    va_list list;
    va_start(list, id);
    const Slot result = invoke(Kind, target, id, &list);
    va_end(list);
    return to_c<Result>(result);
  }
  static Result with_list(JNIEnv* /*env*/, Target target, Ignored... /*cls*/, jmethodID id, va_list list) {
    va_list copy;
    va_copy(copy, list);
    const Slot result = invoke(Kind, target, id, &copy);
    va_end(copy);
    return to_c<Result>(result);
  }
  static Result with_array(JNIEnv* /*env*/, Target target, Ignored... /*cls*/, jmethodID id, const jvalue* array) {
    return to_c<Result>(invoke(Kind, target, id, array));
  }
};

}  // namespace

void add_call_functions(JniTable& table) {
#define PEEP_FORMS(Function, ...)                    \
  table.Function = Forms<__VA_ARGS__>::variadic;     \
  table.Function##V = Forms<__VA_ARGS__>::with_list; \
  table.Function##A = Forms<__VA_ARGS__>::with_array;
#define PEEP_CALLS(Name, Result, type)                                                \
  PEEP_FORMS(Call##Name##Method, Result, CallStyle::by_receiver, jobject)             \
  PEEP_FORMS(CallNonvirtual##Name##Method, Result, CallStyle::exact, jobject, jclass) \
  PEEP_FORMS(CallStatic##Name##Method, Result, CallStyle::no_receiver, jclass)

  PEEP_JNI_PRIMITIVES(PEEP_CALLS)
  PEEP_CALLS(Object, jobject, Type::reference)
  PEEP_CALLS(Void, void, Type::none)
  PEEP_FORMS(NewObject, jobject, CallStyle::constructor, jclass)
#undef PEEP_CALLS
#undef PEEP_FORMS
  fill<allocate_object>(table.AllocObject);
}

}  // namespace peep::vm
