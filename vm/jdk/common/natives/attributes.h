// Attributes of classes and members, in the forms that the class library's reflection takes them.
#pragma once

#include <optional>
#include <string_view>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"

namespace peep::vm {

constexpr std::string_view kAnnotations = "RuntimeVisibleAnnotations";
constexpr std::string_view kTypeAnnotations = "RuntimeVisibleTypeAnnotations";

// A byte[] for the library to decode, or null.
inline Array* annotation_bytes(const Class& owner, const Attributes& table, std::string_view name) {
  const std::optional<Bytes> contents = table.find(owner.pool(), name);
  return contents ? new_byte_array(*contents) : nullptr;
}

// A String, or null.
inline Object* generic_signature(const Class& owner, const Attributes& table) {
  const std::optional<Bytes> contents = table.find(owner.pool(), "Signature");
  return contents ? new_string(owner.pool().utf8(ByteReader(*contents).u2())) : nullptr;
}

}  // namespace peep::vm
