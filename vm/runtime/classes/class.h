// Loaded classes and their members. None of this lives on the Java heap, so it never moves.
#pragma once

#include <algorithm>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gc/options.h"
#include "vm/classfile/class_file.h"
#include "vm/classfile/descriptor.h"
#include "vm/runtime/classes/version.h"
#include "vm/runtime/objects/object.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

struct Origin;
struct Loader;
struct Thread;

struct Field : MemberInfo {
  Class* owner = nullptr;
  uint32_t offset = 0;       // in an instance, or in the owner's statics
  bool is_injected = false;  // added by the VM, and invisible to Java

  Type type() const { return type_of(descriptor); }
  std::byte* static_address() const;
};

// A native method that the VM supplies. The arguments are the callee's frame, receiver first.
using Builtin = Slot (*)(const Slot* arguments);

struct Method : MemberInfo {
  // What a call needs: where to jump, and how many slots must be free above the frame's header.
  Instruction* entry = nullptr;
  uint32_t frame_slots = 0;
  // What a call takes from the time slice. A method that calls nothing cannot recurse, and so is free; that lets it be
  // inlined at no cost and with no change to the schedule.
  int32_t call_cost = 1;
  uint32_t selector = 0;  // unique; keys the dispatch cache

  Class* owner = nullptr;
  Body* body = nullptr;        // once something has needed it
  Body* old_bodies = nullptr;  // of replaced versions, which frames may still be running

  Builtin builtin = nullptr;     // wins over jni_function
  void* jni_function = nullptr;  // once bound or registered

  uint16_t argument_count = 0;  // with the receiver
  Type result = Type::none;
  // A method of the JDK's whose code an agent has changed, now or earlier. Nothing may assume what it does.
  bool is_rewritten = false;
  bool is_overridden = false;  // in some class that has been defined, even one that has gone since

  // Left out of stack traces: marked @Hidden, or part of a hidden class.
  bool is_hidden() const;
  // The library wants it inlined, though it may be long.
  bool is_marked_for_inlining() const;
  bool is_constructor() const { return name == "<init>"; }
  bool is_objects_constructor() const;
  // Among its owner's methods.
  size_t index() const;
  // The latest translation, or null.
  Code* code() const { return body != nullptr ? body->code() : nullptr; }

  // These two are only for a method that is neither native nor abstract.
  Body& current_body();
  CodeAttribute code_attribute() const;
  // The next call finds out how to run it.
  void reset_entry();
  // Takes the flags and attributes of a new version. The name and descriptor stay those in the first.
  void adopt(const MemberInfo& info);
  // "int java.lang.String.indexOf(int, int)"
  std::string source_name() const;

 private:
  mutable int8_t hidden_ = -1, marked_for_inlining_ = -1;
};

struct Class {
  enum class State : uint8_t { defining, loaded, linked, initializing, initialized, failed };
  static constexpr unsigned kDisplayDepth = 8;

  uint32_t id = 0;
  uint32_t instance_size = 0;  // rounded up to 8 bytes
  uint16_t flags = 0;
  State state = State::defining;
  bool is_hidden = false;
  bool is_privileged = false;  // defined by the boot or platform loader, or with VM annotations allowed
  bool is_marked = false;      // during a full collection
  bool needs_verification = false;
  bool has_finalizer = false;
  bool has_subtypes = false;  // or has had
  bool is_thread = false;
  bool is_continuation = false;
  gc::Strength strength = gc::Strength::none;  // of a java.lang.ref.Reference

  // The superclasses by depth, itself included, as far as they fit.
  uint16_t depth = 0;
  Class* display[kDisplayDepth] = {};
  Class* super = nullptr;
  std::vector<Class*> interfaces;      // direct ones
  std::vector<Class*> all_interfaces;  // with those inherited

  Class* component = nullptr;    // of an array class
  Class* array_class = nullptr;  // once made
  Type type = Type::reference;   // anything else for int.class and its like

  std::string name;  // "java/lang/String", "[I", "int"; a hidden class's ends in "+0x…"
  Loader* loader = nullptr;
  const Origin* origin = nullptr;  // none for an array or a primitive
  std::shared_ptr<ClassVersion> version{new ClassVersion{*this}};
  // Those that have been replaced, oldest first. The first's file is kept for good, since names point into it.
  std::vector<std::shared_ptr<ClassVersion>> old_versions;
  std::vector<Field> fields;
  std::vector<Method> methods;
  std::vector<uint32_t> reference_offsets;  // in an instance, ascending

  // Roots that live as long as the class. Store to them with set_root.
  Ref mirror = Ref::null;  // made on demand
  std::vector<uint64_t> statics;
  uint32_t static_reference_count = 0;  // references come first in `statics`
  Ref initialization_error = Ref::null;

  std::unordered_map<Method*, Method*> selections;
  std::forward_list<std::pair<std::string, Method>> made_methods;  // by the VM; each with its descriptor
  Class* nest_host = nullptr;                                      // once known
  Thread* initializer = nullptr;

  bool is(uint16_t flag) const { return (flags & flag) != 0; }
  bool is_interface() const { return is(acc::kInterface); }
  bool is_array() const { return component != nullptr; }
  bool is_primitive() const { return type != Type::reference; }
  const ClassFile& file() const { return version->file; }
  const ConstantPool& pool() const { return version->pool(); }
  ClassVersion& first_version() const { return old_versions.empty() ? *version : *old_versions.front(); }
  // Null if it has been freed.
  const ClassVersion* version_numbered(uint16_t number) const;
  template <class Visit>
  void for_each_version(Visit visit) const {
    visit(*version);
    for (const auto& old : old_versions) visit(*old);
  }
  // Of all its versions.
  template <class Visit>
  void for_each_body(Visit visit) const {
    for_each_version([&](ClassVersion& each) { std::ranges::for_each(each.bodies, std::ref(visit)); });
  }
  // Its roots but for the mirror and the statics.
  template <class Visit>
  void for_each_constant(Visit visit) const {
    if (initialization_error != Ref::null) visit(const_cast<Ref&>(initialization_error));
    for_each_version([&](ClassVersion& each) { std::ranges::for_each(each.constants, std::ref(visit)); });
  }

  // What Class.getName() returns.
  std::string java_name() const;
  // As source code spells it: "java.lang.String[]".
  std::string source_name() const;
  std::string descriptor() const;
  // "java/lang"; an array's is its element's.
  std::string_view package() const;
  std::string_view source_file() const { return version->source_file(); }
  // The innermost component, or the class itself.
  Class& element();

  bool is_subtype_of(const Class& other) const {
    return (other.depth < kDisplayDepth && display[other.depth] == &other) || is_distant_subtype_of(other);
  }

  // Declared in this very class, or null. An empty descriptor matches any.
  Field* declared_field(std::string_view field_name, std::string_view field_descriptor = {});
  Method* declared_method(std::string_view method_name, std::string_view method_descriptor = {});

  void set_root(Ref* slot, Object* value) const;

 private:
  bool is_distant_subtype_of(const Class& other) const;
};

// By class id: whether a partial collection must visit the class's roots.
extern bool class_has_young_roots[kMaxClasses] __attribute__((visibility("hidden")));

inline void Class::set_root(Ref* slot, Object* value) const {
  assert(is_plausible(value));
  *slot = gc::ref_of(value);
  class_has_young_roots[id] = true;
}

inline bool Method::is_objects_constructor() const { return owner->super == nullptr && is_constructor(); }
inline size_t Method::index() const { return this - owner->methods.data(); }

inline std::byte* Field::static_address() const { return reinterpret_cast<std::byte*>(owner->statics.data()) + offset; }

inline bool is_instance(Object* object, const Class& cls) {
  return object != nullptr && object->cls().is_subtype_of(cls);
}

}  // namespace peep::vm
