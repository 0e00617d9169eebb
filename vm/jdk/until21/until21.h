// What JDK 17 and 21 have, and JDK 25 has done away with. The names are those of Release.
#pragma once

#include "vm/jdk/common/release.h"

namespace peep::vm::until21 {

extern const KnownField<Object*> protection_domain, signers, resolved_method_holder;
std::span<const IntrinsicMethod> intrinsics();

bool is_accessor(const Class& cls);
bool is_reserved_superclass(const Class& cls);
bool is_accessor_loader(const Class& cls);

bool has_security_manager();
// Whether the access controller reads the method's arguments.
bool is_privileged_call(const Method& method);

std::string describe_seal_breach(const Class& cls, const Class& sealed);
void* find_native_function(const Method& method, const Handle& symbol);
Position position_of_frame(Object* frame);

// Adds all that to a Release.
template <class Base>
class Mixin : public Base {
 public:
  using Base::Base;

  bool is_accessor(const Class& cls) const override { return until21::is_accessor(cls); }
  bool is_reserved_superclass(const Class& cls) const override { return until21::is_reserved_superclass(cls); }
  bool is_accessor_loader(const Class& cls) const override { return until21::is_accessor_loader(cls); }
  bool has_security_manager() const override { return until21::has_security_manager(); }
  std::string describe_seal_breach(Class& cls, Class& sealed, SealBreach /*breach*/) const override {
    return until21::describe_seal_breach(cls, sealed);
  }
  Position position_of_frame(Object* frame) const override { return until21::position_of_frame(frame); }
  void* find_native_function(const Method& method, const Handle& symbol) const override {
    return until21::find_native_function(method, symbol);
  }
};

}  // namespace peep::vm::until21
