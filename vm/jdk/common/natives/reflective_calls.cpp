#include "vm/jdk/common/natives/reflective_calls.h"

#include <vector>

#include "vm/host/jni/serve.h"
#include "vm/jdk/common/natives/reflection.h"
#include "vm/jdk/common/natives/widening.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

const KnownConstructor<Object*> new_target_exception{"java/lang/reflect/InvocationTargetException",
                                                     "(Ljava/lang/Throwable;)V"};

Slot convert_argument(Object* argument, const Class& parameter) {
  if (parameter.is_primitive()) return unbox_and_widen(argument, parameter.type);
  if (argument != nullptr && !is_instance(argument, parameter)) raise_argument_mismatch();
  return Slot::of(argument);
}

// The receiver is null for a static method. Does not allocate unless it fails.
std::vector<Slot> convert_arguments(Object* executable, Object* receiver, Array* arguments) {
  Array* types = reflected_parameter_types(executable);
  if ((arguments == nullptr ? 0 : arguments->length) != types->length) {
    raise(errors::kIllegalArgument, "wrong number of arguments");
  }
  std::vector<Slot> slots;
  slots.reserve(types->length + 1);
  if (receiver != nullptr) slots.push_back(Slot::of(receiver));
  for (int32_t index = 0; index < types->length; ++index) {
    slots.push_back(convert_argument(arguments->at(index), class_of_mirror(types->at(index))));
  }
  return slots;
}

template <class Call>
void wrapping_exceptions(Call call) {
  if (attempt(call)) return;
  const Handle thrown(take_exception());
  raise(construct(new_target_exception, thrown));
}

// Unlike invokeinterface, reflection tells default methods that conflict from one that is missing.
Method& select_reflected(Class& receiver, Method& method) {
  const bool lacks_one = method.owner->is_interface() && !is_monomorphic(method) &&
                         !receiver.selections.contains(&method) && find_implementation(receiver, method) == nullptr;
  return lacks_one ? select_default_method(receiver, method) : select_method(receiver, method);
}

}  // namespace

Object* invoke_reflected(const Handle& reflected, const Handle& receiver, const Handle& arguments) {
  Method& method = library::method_of_reflected(reflected);
  initialize(*method.owner);
  const bool is_static = method.is(acc::kStatic);
  if (!is_static && !is_instance(non_null(receiver.get()), *method.owner)) {
    raise(errors::kIllegalArgument, "object is not an instance of declaring class");
  }
  const std::vector<Slot> slots = convert_arguments(reflected, is_static ? nullptr : receiver.get(), arguments.array());
  Slot result;
  wrapping_exceptions(
      [&] { result = call_with(is_static ? method : select_reflected(receiver->cls(), method), slots); });
  return box(method.result, result);
}

Object* instantiate_reflected(const Handle& reflected, const Handle& arguments) {
  Method& constructor = library::method_of_reflected(reflected);
  const Handle instance(library::new_blank_instance(*constructor.owner));
  const std::vector<Slot> slots = convert_arguments(reflected, instance, arguments.array());
  wrapping_exceptions([&] { call_with(constructor, slots); });
  return instance;
}

PEEP_EXPORT jobject JVM_InvokeMethod(JNIEnv* /*env*/, jobject method, jobject receiver, jobjectArray arguments) {
  return serve(invoke_reflected, method, receiver, arguments);
}
PEEP_EXPORT jobject JVM_NewInstanceFromConstructor(JNIEnv* /*env*/, jobject constructor, jobjectArray arguments) {
  return serve(instantiate_reflected, constructor, arguments);
}

}  // namespace peep::vm
