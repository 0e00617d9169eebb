// What the instruments must recognise in the JDK's own code. Unless it says otherwise, nothing here loads a class.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library/known.h"

namespace peep::vm::landmarks {

// Classes

// Whether it is immutable, safe to share, or the JDK's own housekeeping.
bool is_machinery(const Class& cls);
// Whether its frames only show how the JDK gets a thing done, such as blocking a thread.
bool is_plumbing(const Class& cls);
bool is_concurrency_class(const Class& cls);
bool is_assertion_error(const Class& cls);
// Whether a field that it declares can lead to an address outside the heap, as a backtrace does, or is a descriptor.
bool holds_addresses(const Class& cls);

// As HotSpot's thread dumps have it.
constexpr std::string_view kThreadStateLabel = "java.lang.Thread.State";

// What Thread.stop throws.
extern const KnownClass thread_death_class;

// The field that holds a direct buffer's or a native segment's memory, or null for any other class.
const Field* buffer_address_field(const Class& cls);

// Objects

// Nothing unless it is an enum's constant.
std::optional<int32_t> enum_ordinal(Object* object);
// Leaves the string as its first hashCode() would.
void fill_in_hash(Object* string);

// Methods

bool is_join(const Method& method);
bool reads_referent(const Method& method);

enum class Call : uint8_t {
  ordinary,
  unordered,  // one of Unsafe's that says nothing of other threads
  signal,     // waits for, wakes, starts or ends threads
  clock,
  array_copy,
  // These three are Unsafe's, and take a base and an offset first.
  volatile_read,
  volatile_write,
  atomic_update,
};
// Loads Unsafe, if that is the class.
Call kind_of_call(std::string_view class_name, const NameAndType& method);

// The calls that may end for no reason. Of a condition's, the last two then return true, and the time that is left.
enum class SpuriousWait : uint8_t {
  none,
  on_monitor,
  timed_monitor,
  park,
  on_condition,
  timed_condition,
  nanos_on_condition
};
SpuriousWait spurious_wait(std::string_view class_name, const NameAndType& method);
// The java.lang.Thread that holds its lock. Null if none does, or it is not one of the JDK's conditions.
Object* condition_owner(Object* condition);
// Any other synchroniser may record an owner, and still let another thread release it.
bool is_released_only_by_owner(Object* synchronizer);
// For uncaught exceptions.
bool has_own_handler(Object* java_thread);
bool registers_cleaner(std::string_view class_name, const NameAndType& method);

// Whether the bootstrap method of the call site at this index is the JDK's, for lambdas, concatenation or records.
bool has_harmless_bootstrap(const ClassFile& file, unsigned index);
// Whether it is one of a VarHandle's access modes. Loads that class, if it is the one.
bool is_variable_access(std::string_view class_name, std::string_view method_name);

// Whether a call is likely to load the locale's data for dates, or for numbers.
bool shows_dates(std::string_view class_name);
bool shows_numbers(std::string_view class_name, const NameAndType& method);
extern const KnownMethod<Object*(Object* pattern, Object* arguments)> string_format;

// java.util.concurrent's locks

bool is_in_locks_package(const Class& cls);
// The field in which a lock, a latch or their like keeps the synchronizer that does its work, or null.
const Field* synchronizer_field(const Class& cls);
// The method in which a thread queues for a synchronizer, having failed to get it at once.
bool is_queueing_method(const Method& method);
// For the caller of that one.
bool wants_shared_lock(const Method& method);
// Likewise.
bool acquires_interruptibly(const Method& method);
// The method by which that one parks a thread, platform or virtual.
bool parks_any_thread(const Method& method);
// A read lock records no owner, so only these show who holds it.
bool tries_read_lock(const Method& method);
bool releases_read_lock(const Method& method);

// The run so far

// Empty if the JDK has not got far enough to know.
std::string jdk_version();
bool has_read_environment();

}  // namespace peep::vm::landmarks
