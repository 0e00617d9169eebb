// The fields that the VM adds to the JDK's classes, besides those that vm/runtime/library.h names.
#pragma once

#include "vm/runtime/library/known.h"

namespace peep::vm {

// A dot in the name keeps such a field apart from any that a class file can declare.
constexpr Expectation::Kind kInjected = Expectation::Kind::injected_field;

extern const KnownField<int64_t> module_address;  // of its Module; 0 for an unnamed one
extern const KnownField<int64_t> member_name_offset;

}  // namespace peep::vm
