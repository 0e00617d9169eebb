#include "vm/jdk/common/landmarks.h"

#include <algorithm>

#include "vm/classfile/bootstrap.h"
#include "vm/classfile/names.h"
#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/release.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"

namespace peep::vm::landmarks {
namespace {

constexpr const char* kUnsafe = "jdk/internal/misc/Unsafe";

const ClassPattern machinery[] = {"java/lang/*", "java/util/concurrent/*", "java/util/stream/*", "jdk/internal/*",
                                  "sun/*"};
const ClassPattern unsafe_to_share[] = {"java/lang/AbstractStringBuilder*", "sun/security/provider/*",
                                        "sun/util/calendar/*"};
const ClassPattern plumbing[] = {kUnsafe, "java/lang/invoke/*", "java/lang/Shutdown",
                                 "java/util/concurrent/locks/LockSupport"};
const ClassPattern concurrency_classes{"java/util/concurrent/*"};
const ClassPattern address_holders[] = {"java/io/FileDescriptor", "java/lang/Throwable", "jdk/internal/foreign/*",
                                        "sun/nio/fs/NativeBuffer", "sun/nio/fs/UnixDirectoryStream"};
const KnownClass assertion_error{"java/lang/AssertionError"};

const FieldPattern segment_address{"jdk/internal/foreign/NativeMemorySegmentImpl", "min", "J"};

const KnownField<int32_t> ordinal{"java/lang/Enum", "ordinal"};
const KnownClass enum_class{"java/lang/Enum"};
const KnownField<int32_t> string_hash{"java/lang/String", "hash"};
const KnownField<bool> string_hash_is_zero{"java/lang/String", "hashIsZero"};

const MethodPattern join_methods{"java/lang/Thread", "join"};
const MethodPattern referent_getter{"java/lang/ref/Reference", "get"};

// A call can name an inherited method by any class.
const MethodPattern signals[] = {MethodPattern::anywhere_as_in("java/lang/Object", "notify", "()V"),
                                 MethodPattern::anywhere_as_in("java/lang/Object", "notifyAll", "()V"),
                                 {"java/lang/Thread", "start0"},
                                 {"java/lang/Thread", "interrupt0"},
                                 {"java/lang/Shutdown", "halt0"}};
const MethodPattern clocks[] = {{"java/lang/System", "nanoTime"},
                                {"java/lang/System", "currentTimeMillis"},
                                MethodPattern::anywhere_as_in("jdk/internal/misc/VM", "getNanoTimeAdjustment")};
const MethodPattern array_copy{"java/lang/System", "arraycopy"};

constexpr const char* kCondition = "java/util/concurrent/locks/Condition";
const auto monitor_waits = MethodPattern::anywhere_as_in("java/lang/Object", "wait", "*)V");
const MethodPattern condition_waits{kCondition, "await*"};
const FieldPattern condition_lock{"*Synchronizer$ConditionObject", "this$0", "*"};
const FieldPattern lock_owner_field{"java/util/concurrent/locks/AbstractOwnableSynchronizer", "exclusiveOwnerThread",
                                    "*"};
const MethodPattern cleaner_registration{"java/lang/ref/Cleaner", "register"};

const KnownClass unsafe_class{kUnsafe};
const MethodPattern unsafe_parking{kUnsafe, "*park"};
const MethodPattern unsafe_updates{kUnsafe, "compareAnd*", "(Ljava/lang/Object;J*"};
const MethodPattern unsafe_volatile_accesses{kUnsafe, "*Volatile", "(Ljava/lang/Object;J*"};
const MethodPattern unsafe_writes{kUnsafe, "put*"};

const ClassPattern harmless_bootstraps[] = {"java/lang/invoke/LambdaMetafactory",
                                            "java/lang/invoke/StringConcatFactory", "java/lang/runtime/ObjectMethods"};

const ClassPattern date_formatters[] = {"java/text/SimpleDateFormat", "java/text/DateFormat", "java/util/Date",
                                        "java/time/format/DateTimeFormatter", "java/util/logging/Logger"};
const MethodPattern number_formatters[] = {MethodPattern::anywhere_as_in("java/io/PrintStream", "printf"),
                                           MethodPattern::anywhere_as_in("java/lang/String", "format*")};

const ClassPattern lock_classes{"java/util/concurrent/locks/*"};
const FieldPattern synchronizer_fields{"java/util/concurrent/*", "sync", "L*"};
const MethodPattern queueing_methods{"java/util/concurrent/locks/AbstractQueued*", "acquire", "*)I"};
const MethodPattern interruptible_acquisitions{"java/util/concurrent/locks/AbstractQueued*", "*Interruptibly"};
const ClassPattern reentrant_locks{"java/util/concurrent/locks/Reentrant*"};
const KnownField<Object*> uncaught_handler{"java/lang/Thread", "uncaughtExceptionHandler"};
const MethodPattern parking_methods{"java/util/concurrent/locks/LockSupport", "park*"};
const auto shared_acquisitions =
    MethodPattern::anywhere_as_in("java/util/concurrent/locks/AbstractQueuedSynchronizer", "*Shared*");
constexpr const char* kReadWrite = "java/util/concurrent/locks/ReentrantReadWriteLock$Sync";
const MethodPattern read_attempts[] = {{kReadWrite, "tryAcquireShared"}, {kReadWrite, "tryReadLock"}};
const MethodPattern read_release{kReadWrite, "tryReleaseShared"};

const KnownClass version_class{"java/lang/VersionProps"};
const KnownStatic<Object*> version_number{"java/lang/VersionProps", "VERSION_NUMBER"};
const KnownClass environment_class{"java/lang/ProcessEnvironment"};

// Unsafe's other methods come down to its native ones.
Call kind_of_unsafe_call(const NameAndType& callee) {
  const Method* method = unsafe_class->declared_method(callee.name, callee.descriptor);
  if (method == nullptr || !method->is(acc::kNative)) return Call::unordered;
  if (unsafe_parking.matches(*method)) return Call::signal;
  if (unsafe_updates.matches(*method)) return Call::atomic_update;
  if (!unsafe_volatile_accesses.matches(*method)) return Call::unordered;
  return unsafe_writes.matches(*method) ? Call::volatile_write : Call::volatile_read;
}

}  // namespace

const KnownClass thread_death_class{"java/lang/ThreadDeath"};
const KnownMethod<Object*(Object*, Object*)> string_format{"java/lang/String", "format",
                                                           "(Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;"};

bool is_machinery(const Class& cls) { return matches_any(machinery, cls) && !matches_any(unsafe_to_share, cls); }

bool is_plumbing(const Class& cls) { return matches_any(plumbing, cls); }

bool is_concurrency_class(const Class& cls) { return concurrency_classes.matches(cls); }

bool holds_addresses(const Class& cls) { return matches_any(address_holders, cls); }

bool is_assertion_error(const Class& cls) {
  return assertion_error.is(cls) || (cls.super != nullptr && is_assertion_error(*cls.super));
}

const Field* buffer_address_field(const Class& cls) {
  for (const Class* owner = &cls; owner != nullptr; owner = owner->super) {
    if (const Field* address = segment_address.find_in(*owner)) return address;
  }
  const bool is_direct = std::ranges::any_of(
      cls.all_interfaces, [](const Class* interface) { return direct_buffer_interface.is(*interface); });
  for (Class* owner = cls.super; is_direct && owner != nullptr; owner = owner->super) {
    if (owner->name == buffer_address.owner) return owner->declared_field(buffer_address.name);
  }
  return nullptr;
}

std::optional<int32_t> enum_ordinal(Object* object) {
  const Class* base = enum_class.if_loaded();
  return base != nullptr && is_instance(object, *base) ? std::optional(object->get(ordinal)) : std::nullopt;
}

void fill_in_hash(Object* string) {
  uint32_t hash = 0;
  for (const char16_t unit : string_chars(string)) hash = 31 * hash + unit;
  string->set(string_hash, static_cast<int32_t>(hash));
  string->set(string_hash_is_zero, hash == 0);
}

bool is_join(const Method& method) { return join_methods.matches(method); }

bool reads_referent(const Method& method) { return referent_getter.matches(method); }

Call kind_of_call(std::string_view class_name, const NameAndType& method) {
  if (class_name == unsafe_class.internal_name()) return kind_of_unsafe_call(method);
  if (matches_any(signals, class_name, method) || release->is_native_wait(class_name, method)) return Call::signal;
  if (matches_any(clocks, class_name, method)) return Call::clock;
  return array_copy.matches(class_name, method) ? Call::array_copy : Call::ordinary;
}

SpuriousWait spurious_wait(std::string_view class_name, const NameAndType& method) {
  using enum SpuriousWait;
  if (monitor_waits.matches(class_name, method)) {
    return method.descriptor == "()V" ? on_monitor : method.descriptor == "(J)V" ? timed_monitor : none;
  }
  if (parking_methods.matches(class_name, method)) return park;
  if (!condition_waits.matches(class_name, method)) return none;
  if (method.descriptor == "()V") return on_condition;
  if (!method.descriptor.starts_with("(J")) return none;
  return method.descriptor.ends_with('J') ? nanos_on_condition : timed_condition;
}

Object* condition_owner(Object* condition) {
  const Field* lock_field = condition->cls().loader->is_boot() ? condition_lock.find_in(condition->cls()) : nullptr;
  if (lock_field == nullptr) return nullptr;
  auto* lock = condition->get<Object*>(lock_field->offset);
  return lock->get<Object*>(lock_owner_field.find_above(lock->cls())->offset);
}

bool registers_cleaner(std::string_view class_name, const NameAndType& method) {
  return cleaner_registration.matches(class_name, method);
}

bool has_harmless_bootstrap(const ClassFile& file, unsigned index) {
  const ConstantPool& pool = file.pool;
  const uint16_t handle = read_bootstrap(file, pool.dynamic(index).bootstrap_index).method;
  const std::string_view class_name = pool.class_name(pool.member(pool.method_handle(handle).member_index).class_index);
  return matches_any(harmless_bootstraps, class_name);
}

bool is_variable_access(std::string_view class_name, std::string_view method_name) {
  const KnownClass* cls = library::polymorphic_class(class_name);
  return cls != nullptr && class_name != names::kMethodHandle && is_signature_polymorphic(**cls, method_name);
}

bool shows_dates(std::string_view class_name) { return matches_any(date_formatters, class_name); }

bool shows_numbers(std::string_view class_name, const NameAndType& method) {
  return shows_dates(class_name) || matches_any(number_formatters, class_name, method);
}

bool is_in_locks_package(const Class& cls) { return lock_classes.matches(cls); }

const Field* synchronizer_field(const Class& cls) { return synchronizer_fields.find_above(cls); }

bool is_queueing_method(const Method& method) { return queueing_methods.matches(method); }

bool wants_shared_lock(const Method& method) { return shared_acquisitions.matches(method); }

bool acquires_interruptibly(const Method& method) { return interruptible_acquisitions.matches(method); }

bool is_released_only_by_owner(Object* synchronizer) { return reentrant_locks.matches(synchronizer->cls()); }

bool has_own_handler(Object* java_thread) { return java_thread->get(uncaught_handler) != nullptr; }

bool parks_any_thread(const Method& method) { return parking_methods.matches(method); }

bool tries_read_lock(const Method& method) { return matches_any(read_attempts, method); }

bool releases_read_lock(const Method& method) { return read_release.matches(method); }

std::string jdk_version() {
  Object* version = version_class.if_loaded() != nullptr ? version_number.get() : nullptr;
  return version != nullptr ? string_text(version) : "";
}

bool has_read_environment() {
  const Class* cls = environment_class.if_loaded();
  return cls != nullptr && cls->state >= Class::State::initializing;
}

}  // namespace peep::vm::landmarks
