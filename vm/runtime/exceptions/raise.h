// Java exceptions in C++ code.
//
// The exception itself is thread state: `current_thread->exception`. The C++ exception JavaThrow only unwinds C++
// frames, up to the interpreter, a JNI boundary or an `attempt`. Never catch it by hand: green threads share the
// C++ runtime's record of caught exceptions, so nothing that can switch threads may run inside a catch block.
#pragma once

#include <optional>
#include <string_view>

#include "vm/runtime/library/errors.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm {

struct JavaThrow {};

constexpr std::string_view kHeapIsFull = "Java heap space";

// Once the class library can construct errors: sets aside the one that is thrown when there is no room for another.
void prepare_errors();

// Constructs a throwable of a JDK class. An empty message is null.
Object* new_throwable(const KnownThrowable& cls, std::string_view message = {}, Object* cause = nullptr);
// The same for a class that only the program names. Raises NoSuchMethodError if it lacks the usual constructor.
Object* new_throwable(Class& cls, std::optional<std::string_view> message);

// Makes the throwable pending and counts one throw, without unwinding C++ frames.
void set_pending(Object* throwable);

// The same, and unwinds.
[[noreturn]] void raise(Object* throwable);
[[noreturn]] void raise(const KnownThrowable& cls, std::string_view message = {}, Object* cause = nullptr);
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
