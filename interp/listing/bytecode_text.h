// Bytecodes and constants as a listing shows them. Classes go without their packages, and all of it is safe to print.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vm/classfile/byte_reader.h"
#include "vm/classfile/constant_pool.h"
#include "vm/classfile/descriptor.h"
#include "vm/runtime/objects/slot.h"

namespace peep::vm {

// "invokevirtual String.length"
std::string bytecode_text(const ConstantPool& pool, Bytes bytecode, uint32_t bci);

// A long string is cut short.
std::string constant_text(const ConstantPool& pool, unsigned index);

// As source code spells it. The only constant reference is null.
std::string literal_text(Type type, Slot value);

// Both take a class's internal name, or an array's descriptor.
std::string class_text(std::string_view name);
std::string member_text(std::string_view class_name, std::string_view name);

}  // namespace peep::vm
