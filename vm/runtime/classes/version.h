// What a class has from its class file, kept apart from what it is: its identity, its layout and its statics.
#pragma once

#include <forward_list>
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
  CodeAttribute code_attribute() const { return CodeAttribute(attribute_); }
  const FlowNotes* flow_notes() const;

  // The latest translation, or null.
  Code* code() const { return code_.get(); }
  // Calls go to it from now on.
  void install(std::unique_ptr<Code> code);
  // Frees every translation, of which no frame may be running any. The copies in other bodies' code stay.
  void discard_code();

  // The bodies that have a copy of this one in some translation, each once and in no particular order.
  std::vector<Body*> inliners() const;

 private:
  template <class Visit>
  void for_each_inlined_scope(Visit visit) const;
  void withdraw_from_callees();

  Bytes attribute_;
  std::unique_ptr<Code> code_;
  std::unique_ptr<std::unordered_set<Body*>> inliners_;  // few bodies have any
};

// A call site that runs `adapter`, a static method, with `appendix` after its own arguments.
struct LinkedCall {
  Method* adapter;
  Ref* appendix;
};

// One class file, and what its constant pool has resolved to.
struct ClassVersion {
  Class& owner;
  ClassFile file{};                          // empty for an array or a primitive; its members have moved to the owner
  std::map<size_t, FlowNotes> flow_notes{};  // by index in the owner's methods
  std::forward_list<Body> bodies{};

  std::vector<void*> resolved{};  // by constant pool index
  std::unordered_map<uint32_t, Ref*> resolution_errors{};
  std::unordered_map<uint32_t, LinkedCall> linked_calls{};  // keyed like the errors

  const ConstantPool& pool() const { return file.pool; }
};

}  // namespace peep::vm
