// Attributes of classes and members, in the forms that the class library's reflection takes them.
#pragma once

#include <optional>
#include <string_view>

#include "vm/jdk/common/natives/lasting_constants.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"

namespace peep::vm {

constexpr std::string_view kAnnotations = "RuntimeVisibleAnnotations";
constexpr std::string_view kTypeAnnotations = "RuntimeVisibleTypeAnnotations";

// A byte[] for the library to decode, or null.
inline Array* annotation_bytes(const ClassVersion& version, const Attributes& table, std::string_view name) {
  const std::optional<Bytes> contents = table.find(version.pool(), name);
  if (!contents) return nullptr;
  if (&version == &version.owner.first_version()) return new_byte_array(*contents);
  return new_byte_array(with_lasting_indices(version, name, *contents));
}

// A String, or null.
inline Object* generic_signature(const ClassVersion& version, const Attributes& table) {
  const std::optional<Bytes> contents = table.find(version.pool(), "Signature");
  return contents ? new_string(version.pool().utf8(ByteReader(*contents).u2())) : nullptr;
}

}  // namespace peep::vm
