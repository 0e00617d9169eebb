// What the class library means by its accesses to memory, for those who follow happens-before. Unless it says
// otherwise, nothing here loads a class.
#pragma once

#include <cstdint>
#include <string_view>

#include "vm/runtime/classes/class.h"

namespace peep::vm::landmarks {

// How a method of the JDK's treats plain fields and elements.
enum class Sharing : uint8_t {
  own_business,  // it is safe, though it may race on purpose
  unguarded,     // its caller must keep other threads away, as from a HashMap
  conduit,       // it only passes its caller's wishes on, as a stream or a VarHandle does
  // It hands objects over by plain references, and counts on fences, finals and dependent loads to make that safe.
  lock_free,
};
Sharing sharing_of(const Method& method);

// For a field of the JDK's in unguarded code: whether any thread may write it, as it may a map's cached key set.
bool is_racy_by_design(const Field& field);
// Whether it hands the user's objects over, though it may count as linkage.
bool hands_over_in_linkage(const Method& method);
// An AtomicInteger or its like, which to its user is one variable.
bool is_atomic_variable(const Class& cls);

// One of VarHandle's access modes.
struct Mode {
  bool is_atomic : 1 = false;  // opaque, or stronger
  bool acquires : 1 = false;
  bool releases : 1 = false;
  bool is_update : 1 = false;  // it reads so as to write
  bool is_narrow : 1 = false;  // it is for a byte or two, and may be done on the whole word

  bool operator==(const Mode&) const = default;
};
constexpr Mode kVolatileMode{.is_atomic = true, .acquires = true, .releases = true};

// Unsafe's methods call each other, so it is the outermost that gives the mode.
bool is_unsafe(const Class& cls);
Mode mode_of_unsafe_method(std::string_view name);

// A call that touches memory with no bytecode to show for it.
struct MemoryCall {
  enum class Kind : uint8_t {
    none,
    // Unsafe's take a base, an offset and, to compare, the value expected.
    get,
    put,
    compare,
    fence,
    copy,        // System.arraycopy
    fill,        // an array and a value
    fill_range,  // with the two ends between those
    clone,
  };
  Kind kind = Kind::none;
  Type type = Type::none;  // of Unsafe's variable
};
// Loads Unsafe, if that is the class.
MemoryCall memory_call(std::string_view class_name, const NameAndType& method);
bool overrides_clone(const Class& cls);

// A StampedLock's reader may see anything from the return of the first until it calls the second.
bool begins_optimistic_read(const Method& method);
bool ends_optimistic_read(const Method& method);
// As Class.forName does.
bool returns_initialized_class(const Method& method);
bool is_thread_group(const Class& cls);
bool is_reference_handler(Object* java_thread);

}  // namespace peep::vm::landmarks
