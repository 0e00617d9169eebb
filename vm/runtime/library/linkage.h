// Roles: how this JDK's HotSpot judges classes, and words its refusals.
#pragma once

#include <cstdint>
#include <string>

#include "vm/classfile/dialect.h"

namespace peep::vm {

struct Class;
struct NameAndType;

// Why a sealed class does not permit another.
enum class SealBreach : uint8_t { other_module, other_package, not_listed };

namespace library {

const Dialect& dialect();

std::string describe_missing_field(const Class& named, const NameAndType& field);
std::string describe_seal_breach(Class& cls, Class& sealed, SealBreach breach);

}  // namespace library

}  // namespace peep::vm
