// What differs from one JDK to the next. The folder of each has a subclass, and the launch picks the one to run on.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/library.h"
#include "vm/runtime/library/linkage.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {

struct Actor;
struct IntrinsicMethod;
struct Options;

// Where a platform thread's object keeps what the VM reads and writes.
struct ThreadFields {
  explicit ThreadFields(ClassName owner);

  KnownField<int32_t> status, priority;
  KnownField<int64_t> stack_size;
  KnownField<bool> is_daemon;
  KnownField<Object*> group;
};

// What the class library has recorded of a virtual thread. One that is pinned counts as runnable.
struct VirtualStatus {
  enum class Stage : uint8_t { not_started, runnable, parked, blocked, waiting, ended };
  Stage stage = Stage::runnable;
  bool is_timed = false;
};

class Release {
 public:
  struct Facts {
    int feature;
    int32_t jni_version, management_version;
    const ThreadFields& thread_fields;
    const KnownField<Object*>&protection_domain, &signers;  // of a mirror
    const KnownField<Object*>& resolved_method_holder;      // the mirror that keeps the method loaded
    Dialect dialect = {};
    bool unmounts_with_locks = false;
  };
  const Facts facts;

  // Options

  // Returns whether it is one of this launcher's own. Throws std::runtime_error for a wrong value.
  virtual bool take_option(std::string_view /*argument*/, Options& /*options*/) const { return false; }

  // Classes and methods. Those with no comment are roles of vm/runtime/library/.

  // Besides those of every JDK.
  virtual std::vector<const Expectation*> injected_fields() const = 0;
  virtual std::vector<std::span<const IntrinsicMethod>> intrinsics() const = 0;

  virtual void complete_mirror(Object* /*mirror*/, Class& /*cls*/) const {}
  virtual bool must_keep_frame(const Method& method) const = 0;
  // Besides those of every JDK.
  virtual bool is_linkage(const Method& /*method*/) const { return false; }
  // Whether stack traces leave it out, though it has no annotation to say so.
  virtual bool is_hidden_native(const Method& /*method*/) const { return false; }

  virtual bool is_accessor(const Class& /*cls*/) const { return false; }
  virtual bool is_reserved_superclass(const Class& /*cls*/) const { return false; }
  // Whether loaders of this boot class are made for reflection's generated accessors.
  virtual bool is_accessor_loader(const Class& /*cls*/) const { return false; }
  virtual bool has_security_manager() const { return false; }

  virtual std::string describe_missing_field(const Class& named, const NameAndType& field) const = 0;
  virtual std::string describe_seal_breach(Class& cls, Class& sealed, SealBreach breach) const = 0;

  virtual Object* dynamic_constant(const library::BootstrapCall& bootstrap) const = 0;
  virtual Object* call_site_adapter(const library::BootstrapCall& bootstrap, const Handle& appendix) const = 0;
  virtual void* find_native_function(const Method& method, const Handle& symbol) const = 0;
  virtual Object* new_direct_buffer(void* address, int64_t capacity) const = 0;

  // Where one of StackWalker's frames stands.
  virtual Position position_of_frame(Object* frame) const = 0;

  // Threads

  // The object that has a platform thread's ThreadFields. Null until its constructor has got that far.
  virtual Object* holder_of(Object* java_thread) const = 0;
  // For a thread that the VM starts by itself.
  virtual void add_to_group(const Handle& /*group*/, const Handle& /*java_thread*/) const {}
  // Does a constructor's work, but for the name and the ThreadFields, and runs nothing that could ask for permission.
  virtual void set_up_isolated_thread(const Handle& java_thread, const Handle& group) const = 0;
  virtual bool was_stopped_unstarted(Object* /*java_thread*/) const { return false; }
  // Whether it times the waits of the program's virtual threads, and so is no housekeeping, whatever its class.
  virtual bool is_programs_timer(Object* /*java_thread*/) const { return false; }
  // Whether it is how a timer or a freed monitor lets a virtual thread go on, if that has a method of its own.
  virtual bool ends_virtual_wait(const Method& /*method*/) const { return false; }
  // Whether the method's work is to start, join, number or end threads, or to keep their groups.
  virtual bool keeps_house_for_threads(const Method& method) const = 0;
  // Whether it is the native method beneath every form of Object.wait.
  virtual bool is_native_wait(std::string_view class_name, const NameAndType& method) const = 0;
  virtual void note_stack_overflow() const {}

  virtual bool is_virtual_thread(Object* /*object*/) const { return false; }
  virtual Class* loaded_virtual_thread_class() const { return nullptr; }
  // Null until the library has made it.
  virtual Object* virtual_thread_group() const { return nullptr; }
  // These two are for a virtual thread. Its actor is null before its first run and after its end.
  virtual VirtualStatus virtual_status_of(Object* /*java_thread*/) const { return {}; }
  virtual Actor* virtual_actor_of(Object* /*java_thread*/) const { return nullptr; }

 protected:
  explicit Release(const Facts& given) : facts(given) {}
  ~Release() = default;
};

// The one that the VM runs on. It is set before the options are read.
extern const Release* release __attribute__((visibility("hidden")));

}  // namespace peep::vm
