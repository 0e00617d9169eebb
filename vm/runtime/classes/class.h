// Loaded classes and their members. None of this lives on the Java heap, so it never moves.
#pragma once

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
  Body* body = nullptr;  // once something has needed it

  Builtin builtin = nullptr;     // wins over jni_function
  void* jni_function = nullptr;  // once bound or registered

  uint16_t argument_count = 0;  // with the receiver
  Type result = Type::none;

  // Left out of stack traces: marked @Hidden, or part of a hidden class.
  bool is_hidden() const;
  bool is_constructor() const { return name == "<init>"; }
  // Among its owner's methods.
  size_t index() const;
  // The latest translation, or null.
  Code* code() const { return body != nullptr ? body->code() : nullptr; }

  // These two are only for a method that is neither native nor abstract.
  Body& current_body();
  CodeAttribute code_attribute() const;
  // The source line, -1 if unknown, or -2 in a native method.
  int line_of(unsigned bci) const;
  // "int java.lang.String.indexOf(int, int)"
  std::string source_name() const;

 private:
  mutable int8_t hidden_ = -1;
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
  std::unique_ptr<ClassVersion> version{new ClassVersion{*this}};
  std::vector<Field> fields;
  std::vector<Method> methods;
  std::vector<uint32_t> reference_offsets;  // in an instance, ascending

  // Roots that live as long as the class. Store to them with set_root.
  Ref mirror = Ref::null;  // made on demand
  std::vector<uint64_t> statics;
  uint32_t static_reference_count = 0;  // references come first in `statics`
  std::forward_list<Ref> constants;

  std::unordered_map<Method*, Method*> selections;
  std::forward_list<std::pair<std::string, Method>> made_methods;  // by the VM; each with its descriptor
  Class* nest_host = nullptr;                                      // once known
  Thread* initializer = nullptr;
  Ref* initialization_error = nullptr;

  bool is(uint16_t flag) const { return (flags & flag) != 0; }
  bool is_interface() const { return is(acc::kInterface); }
  bool is_array() const { return component != nullptr; }
  bool is_primitive() const { return type != Type::reference; }
  const ClassFile& file() const { return version->file; }
  const ConstantPool& pool() const { return version->pool(); }

  // What Class.getName() returns.
  std::string java_name() const;
  // As source code spells it: "java.lang.String[]".
  std::string source_name() const;
  std::string descriptor() const;
  // "java/lang"; an array's is its element's.
  std::string_view package() const;
  // Empty if the class file does not say.
  std::string_view source_file() const;
  // The innermost component, or the class itself.
  Class& element();

  bool is_subtype_of(const Class& other) const {
    return (other.depth < kDisplayDepth && display[other.depth] == &other) || is_distant_subtype_of(other);
  }

  // Declared in this very class, or null. An empty descriptor matches any.
  Field* declared_field(std::string_view field_name, std::string_view field_descriptor = {});
  Method* declared_method(std::string_view method_name, std::string_view method_descriptor = {});

  void set_root(Ref* slot, Object* value) const;
  // A new slot in `constants`.
  Ref* keep(Object* value);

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

inline size_t Method::index() const { return this - owner->methods.data(); }

inline std::byte* Field::static_address() const { return reinterpret_cast<std::byte*>(owner->statics.data()) + offset; }

inline bool is_instance(Object* object, const Class& cls) {
  return object != nullptr && object->cls().is_subtype_of(cls);
}

}  // namespace peep::vm
