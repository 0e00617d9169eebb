#include "vm/classfile/constant_pool.h"

#include <fmt/core.h>

namespace peep::vm {

ConstantPool::ConstantPool(ByteReader& reader, uint16_t major_version)
    : start_(reader.position()), version_(major_version) {
  // The count lies at offset 0, which leaves that offset free to mean "unusable".
  offsets_.resize(reader.u2());
  for (size_t index = 1; index < size(); ++index) {
    offsets_[index] = reader.position() - start_;
    switch (const uint8_t kind = reader.u1(); static_cast<ConstantTag>(kind)) {
      case ConstantTag::utf8:
        reader.take(reader.u2());
        break;
      case ConstantTag::class_:
      case ConstantTag::string:
      case ConstantTag::method_type:
      case ConstantTag::module:
      case ConstantTag::package:
        reader.take(2);
        break;
      case ConstantTag::method_handle:
        reader.take(3);
        break;
      case ConstantTag::integer:
      case ConstantTag::float_:
      case ConstantTag::field:
      case ConstantTag::method:
      case ConstantTag::interface_method:
      case ConstantTag::name_and_type:
      case ConstantTag::dynamic:
      case ConstantTag::invoke_dynamic:
        reader.take(4);
        break;
      case ConstantTag::long_:
      case ConstantTag::double_:
        if (++index == size()) reject(index - 1);
        reader.take(8);
        break;
      default:
        throw FormatError{fmt::format("Unknown constant tag {}", kind)};
    }
  }
}

uint64_t ConstantPool::number(unsigned index) const {
  const ConstantTag kind = tag(index);
  if (kind == ConstantTag::integer || kind == ConstantTag::float_) return read_u4(contents(index, kind));
  const uint8_t* entry = contents(index, kind == ConstantTag::long_ ? kind : ConstantTag::double_);
  return uint64_t{read_u4(entry)} << 32 | read_u4(entry + 4);
}

DynamicRef ConstantPool::dynamic(unsigned index) const {
  const ConstantTag kind = tag(index);
  const uint8_t* entry = contents(index, kind == ConstantTag::dynamic ? kind : ConstantTag::invoke_dynamic);
  return {name_and_type(read_u2(entry + 2)), read_u2(entry)};
}

MethodHandleRef ConstantPool::method_handle(unsigned index) const {
  const uint8_t* entry = contents(index, ConstantTag::method_handle);
  return {static_cast<ReferenceKind>(entry[0]), read_u2(entry + 1)};
}

void ConstantPool::reject(unsigned index) { throw FormatError{fmt::format("Invalid constant pool index {}", index)}; }

}  // namespace peep::vm
