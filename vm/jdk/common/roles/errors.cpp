#include "vm/runtime/library/errors.h"

#include <cassert>

#include "vm/classfile/names.h"
#include "vm/jdk/common/patterns.h"

namespace peep::vm {
namespace {

// Of any class, since an override counts too.
const auto trace_filler = MethodPattern::anywhere_as_in("java/lang/Throwable", "fillInStackTrace");

}  // namespace

KnownThrowable::KnownThrowable(ClassName class_name)
    : KnownClass(class_name), plain(class_name, "()V"), with_message(class_name, "(Ljava/lang/String;)V") {}

namespace errors {
const KnownThrowable kAbstractMethod{"java/lang/AbstractMethodError"};
const KnownThrowable kArithmetic{"java/lang/ArithmeticException"};
const KnownThrowable kArrayIndex{"java/lang/ArrayIndexOutOfBoundsException"};
const KnownThrowable kArrayStore{"java/lang/ArrayStoreException"};
const KnownThrowable kClassCast{"java/lang/ClassCastException"};
const KnownThrowable kClassCircularity{"java/lang/ClassCircularityError"};
const KnownThrowable kClassFormat{names::kClassFormatError};
const KnownThrowable kClassNotFound{"java/lang/ClassNotFoundException"};
const KnownThrowable kCloneNotSupported{"java/lang/CloneNotSupportedException"};
const KnownThrowable kError{"java/lang/Error"};
const KnownThrowable kIllegalAccess{"java/lang/IllegalAccessError"};
const KnownThrowable kIllegalArgument{"java/lang/IllegalArgumentException"};
const KnownThrowable kIllegalMonitorState{"java/lang/IllegalMonitorStateException"};
const KnownThrowable kIllegalReflectiveAccess{"java/lang/IllegalAccessException"};
const KnownThrowable kIllegalState{"java/lang/IllegalStateException"};
const KnownThrowable kIncompatibleClassChange{"java/lang/IncompatibleClassChangeError"};
const KnownThrowable kIndex{"java/lang/IndexOutOfBoundsException"};
const KnownThrowable kInitializer{"java/lang/ExceptionInInitializerError"};
const KnownThrowable kInstantiation{"java/lang/InstantiationError"};
const KnownThrowable kInternal{"java/lang/InternalError"};
const KnownThrowable kInterrupted{"java/lang/InterruptedException"};
const KnownThrowable kLinkage{"java/lang/LinkageError"};
const KnownThrowable kNegativeArraySize{"java/lang/NegativeArraySizeException"};
const KnownThrowable kNoClassDefFound{names::kNoClassDefFoundError};
const KnownThrowable kNoSuchField{"java/lang/NoSuchFieldError"};
const KnownThrowable kNoSuchMethod{"java/lang/NoSuchMethodError"};
const KnownThrowable kNullPointer{"java/lang/NullPointerException"};
const KnownThrowable kOutOfMemory{"java/lang/OutOfMemoryError"};
const KnownThrowable kReflectiveInstantiation{"java/lang/InstantiationException"};
const KnownThrowable kRuntime{"java/lang/RuntimeException"};
const KnownThrowable kSecurity{"java/lang/SecurityException"};
const KnownThrowable kStackOverflow{"java/lang/StackOverflowError"};
const KnownThrowable kStringIndex{"java/lang/StringIndexOutOfBoundsException"};
const KnownThrowable kUnsatisfiedLink{"java/lang/UnsatisfiedLinkError"};
const KnownThrowable kUnsupportedClassVersion{names::kUnsupportedClassVersionError};
const KnownThrowable kUnsupportedOperation{"java/lang/UnsupportedOperationException"};
const KnownThrowable kVerify{names::kVerifyError};
const KnownThrowable kVirtualMachine{"java/lang/VirtualMachineError"};
}  // namespace errors

const KnownConstructor<Object*> wrap_bootstrap_failure{"java/lang/BootstrapMethodError", "(Ljava/lang/Throwable;)V"};
const KnownConstructor<Object*> wrap_initializer_failure{"java/lang/ExceptionInInitializerError",
                                                         "(Ljava/lang/Throwable;)V"};

const KnownField<Object*> throwable_message{names::kThrowable, "detailMessage"};
const KnownField<Object*> throwable_cause{names::kThrowable, "cause"};
const KnownField<Object*> throwable_backtrace{names::kThrowable, "backtrace"};
const KnownField<int32_t> throwable_depth{names::kThrowable, "depth"};
const KnownMethod<void(Object*)> print_stack_trace{names::kThrowable, "printStackTrace", "()V"};

const KnownThrowable& library::error_for(const FormatError& fault) {
  for (const KnownThrowable* error : {&errors::kNoClassDefFound, &errors::kUnsupportedClassVersion, &errors::kVerify}) {
    if (error->internal_name() == fault.error_class) return *error;
  }
  assert(fault.error_class == errors::kClassFormat.internal_name());
  return errors::kClassFormat;
}

bool library::fills_in_trace(const Method& method) { return method.name == trace_filler.name; }

}  // namespace peep::vm
