// Java exceptions in C++ code.
//
// The exception itself is thread state: `current_thread->exception`. The C++ exception JavaThrow only unwinds C++
// frames, up to the interpreter, a JNI boundary or an `attempt`. Never catch it by hand: green threads share the
// C++ runtime's record of caught exceptions, so nothing that can switch threads may run inside a catch block.
#pragma once

#include <string_view>

#include "vm/runtime/heap/object.h"

namespace peep::vm {

struct JavaThrow {};

namespace errors {
constexpr std::string_view kAbstractMethod = "java/lang/AbstractMethodError";
constexpr std::string_view kArithmetic = "java/lang/ArithmeticException";
constexpr std::string_view kArrayIndex = "java/lang/ArrayIndexOutOfBoundsException";
constexpr std::string_view kArrayStore = "java/lang/ArrayStoreException";
constexpr std::string_view kClassCast = "java/lang/ClassCastException";
constexpr std::string_view kClassNotFound = "java/lang/ClassNotFoundException";
constexpr std::string_view kIllegalAccess = "java/lang/IllegalAccessError";
constexpr std::string_view kIllegalArgument = "java/lang/IllegalArgumentException";
constexpr std::string_view kIllegalMonitorState = "java/lang/IllegalMonitorStateException";
constexpr std::string_view kIncompatibleClassChange = "java/lang/IncompatibleClassChangeError";
constexpr std::string_view kInternal = "java/lang/InternalError";
constexpr std::string_view kInterrupted = "java/lang/InterruptedException";
constexpr std::string_view kLinkage = "java/lang/LinkageError";
constexpr std::string_view kNegativeArraySize = "java/lang/NegativeArraySizeException";
constexpr std::string_view kNoClassDefFound = "java/lang/NoClassDefFoundError";
constexpr std::string_view kNoSuchField = "java/lang/NoSuchFieldError";
constexpr std::string_view kNoSuchMethod = "java/lang/NoSuchMethodError";
constexpr std::string_view kNullPointer = "java/lang/NullPointerException";
constexpr std::string_view kUnsatisfiedLink = "java/lang/UnsatisfiedLinkError";
constexpr std::string_view kUnsupportedOperation = "java/lang/UnsupportedOperationException";
constexpr std::string_view kVerify = "java/lang/VerifyError";
}  // namespace errors

constexpr std::string_view kHeapIsFull = "Java heap space";

// Once the class library can construct errors: sets aside the one that is thrown when there is no room for another.
void prepare_errors();

// Constructs a throwable of a JDK class. An empty message is null.
Object* new_throwable(std::string_view class_name, std::string_view message = {}, Object* cause = nullptr);

// Makes the throwable pending and counts one throw, without unwinding C++ frames.
void set_pending(Object* throwable);

// The same, and unwinds.
[[noreturn]] void raise(Object* throwable);
[[noreturn]] void raise(std::string_view class_name, std::string_view message = {}, Object* cause = nullptr);
[[noreturn]] void raise_out_of_memory(std::string_view message);
[[noreturn]] void raise_stack_overflow();

// Passes on an exception that has been counted already: the pending one, or one that was taken.
[[noreturn]] void pass_on();
[[noreturn]] void pass_on(Object* throwable);

// Clears the pending exception and returns it, or null.
Object* take_exception();

// Returns false if the action raised a Java exception, which stays pending.
template <class Action>
[[nodiscard]] bool attempt(Action&& action) {
  try {
    action();
    return true;
  } catch (const JavaThrow&) {
    return false;
  }
}

template <class T>
T* non_null(T* pointer) {
  if (pointer == nullptr) raise(errors::kNullPointer);
  return pointer;
}

// Prints the message and the Java stack, and ends the process.
[[noreturn]] void fatal(std::string_view message);

}  // namespace peep::vm
