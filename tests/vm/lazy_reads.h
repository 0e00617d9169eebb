#pragma once

#include "vm/classfile/class_file.h"
#include "vm/classfile/descriptor.h"
#include "vm/classfile/source_map.h"

namespace peep::vm::testing {

// Reads a class file as trustingly as the VM does. None of it may fail once check_format has passed.
inline void read_as_the_vm_does(const ClassFile& file) {
  const ConstantPool& pool = file.pool;
  for (const MemberInfo& field : file.fields) source_name(field.descriptor);
  for (const MemberInfo& method : file.methods) {
    method_source_name(pool.class_name(file.this_class), method.name, method.descriptor);
    has_annotation(pool, method.attributes, "Ljava/lang/Deprecated;");
    for (const uint16_t index : file.index_list(method.attributes, "Exceptions")) pool.class_name(index);
    if (const std::optional<Bytes> code = method.attributes.find(pool, "Code"))
      line_number(pool, CodeAttribute(*code), 1);
  }
  for (const char* name : {"NestMembers", "PermittedSubclasses"}) {
    for (const uint16_t index : file.index_list(file.attributes, name)) pool.class_name(index);
  }
  for (const char* name : {"SourceFile", "Signature"}) {
    if (const std::optional<Bytes> contents = file.attribute(name)) pool.utf8(ByteReader(*contents).u2());
  }
  if (const std::optional<Bytes> host = file.attribute("NestHost")) pool.class_name(ByteReader(*host).u2());
  if (const std::optional<Bytes> map = file.attribute("SourceDebugExtension")) {
    SourceMap({reinterpret_cast<const char*>(map->data()), map->size()}).find(1);
  }
}

}  // namespace peep::vm::testing
