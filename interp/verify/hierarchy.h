#pragma once

#include <string_view>

#include "vm/classfile/constant_pool.h"
#include "vm/classfile/dialect.h"

namespace peep::vm::verifier {

// All that the verifier knows beyond the class file. Names are those of classes and interfaces, never arrays.
class Hierarchy {
 public:
  virtual ~Hierarchy() = default;

  virtual Dialect dialect() { return {}; }
  // Whether the class gets a second chance by inference, however new it is and whatever its stack maps hold.
  virtual bool forgives_stack_maps() { return false; }

  // Of the class being verified. A hidden class's differs from the one in its file.
  virtual std::string_view own_name() = 0;
  virtual bool declares_field(const NameAndType& field) = 0;
  // Whether `owner` is a superclass through which the member is protected and belongs to another package.
  virtual bool is_foreign_protected(std::string_view owner, const NameAndType& member) = 0;

  // These load the classes that they name. Whatever they throw passes through the verifier.
  virtual bool is_interface(std::string_view name) = 0;
  // But the class being verified knows its superclasses, and loads nothing to deny that another class is one.
  virtual bool is_subclass(std::string_view name, std::string_view ancestor) = 0;
  virtual std::string_view common_superclass(std::string_view one, std::string_view other) = 0;
};

}  // namespace peep::vm::verifier
