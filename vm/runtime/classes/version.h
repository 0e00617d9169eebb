// What a class has from its class file, kept apart from what it is: its identity, its layout and its statics.
#pragma once

#include <forward_list>
#include <functional>
#include <map>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "vm/classfile/class_file.h"
#include "vm/classfile/flow_notes.h"
#include "vm/runtime/code/code.h"
#include "vm/runtime/objects/object.h"

namespace peep::vm {

class CallRecords;  // the interpreter's
struct ClassVersion;
struct Method;

// A method's bytecode in one version of its class, and its translations.
class Body {
 public:
  Body(Method& method, ClassVersion& version);
  ~Body();
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;

  Method& method;
  ClassVersion& version;  // whose constant pool the bytecode refers to
  Body* older = nullptr;  // among the method's old_bodies
  std::shared_ptr<CallRecords> call_records;

  // Whether calls of the method go here.
  bool is_current() const;
  CodeAttribute code_attribute() const { return CodeAttribute(attribute_); }
  const FlowNotes* flow_notes() const;

  // The latest translation, or null.
  Code* code() const { return code_.get(); }
  // Calls go to it from now on.
  void install(std::unique_ptr<Code> code);
  // Frees every translation, of which no frame may be running any. The copies in other bodies' code stay.
  void discard_code();

  // Retired translations are only for the frames that are in them. This is the first of their chain, or null.
  Code* retired_code() const { return retired_.get(); }
  Code& add_retired(std::unique_ptr<Code> code);
  // Retires them all, so that the next call translates afresh.
  void retire_code();
  void discard_retired(const std::function<bool(const Code&)>& is_in_use);

  template <class Visit>
  void for_each_code(Visit visit) const {
    for (Code* code : {code_.get(), retired_.get()}) {
      for (; code != nullptr; code = code->previous.get()) visit(*code);
    }
  }

  // The bodies that have a copy of this one in some translation, each once and in no particular order.
  std::vector<Body*> inliners() const;

 private:
  template <class Visit>
  void for_each_inlined_scope(Visit visit) const;
  void join_callees();
  void withdraw_from_callees();

  Bytes attribute_;
  std::unique_ptr<Code> code_, retired_;
  std::unique_ptr<std::unordered_set<Body*>> inliners_;  // few bodies have any
};

// A call site that runs `adapter`, a static method, with `appendix` after its own arguments.
struct LinkedCall {
  Method* adapter;
  Ref* appendix;
};

// One class file, and what its constant pool has resolved to.
//
// Any Java code can redefine the class. A version is freed once it has been replaced and no frame runs it, so C++ code
// that reads a class's file across a call into Java must hold a copy of Class::version.
struct ClassVersion {
  Class& owner;
  uint16_t number = 0;  // counts the class's redefinitions, and wraps around
  // Empty for an array or a primitive. The current version's members have moved to the owner. Any other's are
  // in the owner's order.
  ClassFile file{};
  std::vector<uint8_t> untransformed{};      // what a retransformation starts from, unless that is the file
  std::map<size_t, FlowNotes> flow_notes{};  // by index in the owner's methods
  std::forward_list<Body> bodies{};

  std::vector<void*> resolved{};  // by constant pool index
  std::unordered_map<uint32_t, Ref*> resolution_errors{};
  std::unordered_map<uint32_t, LinkedCall> linked_calls{};  // keyed like the errors
  std::forward_list<Ref> constants{};                       // roots of the owner's

  const ConstantPool& pool() const { return file.pool; }
  // Empty if the class file does not say.
  std::string_view source_file() const;
  // These two are for a method of the owner's.
  const MemberInfo& info_of(const Method& method) const;
  // The source line, -1 if unknown, or -2 in a native method.
  int line_of(const Method& method, unsigned bci) const;

  // A new slot in `constants`.
  Ref* keep(Object* value);
};

}  // namespace peep::vm
