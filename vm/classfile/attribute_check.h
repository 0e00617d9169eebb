// The part of the format check that looks inside attributes (JVMS 4.7). The checks throw FormatError, and expect the
// constant pool and the member's name, descriptor and flags to have been checked.
#pragma once

#include <algorithm>
#include <vector>

#include "vm/classfile/class_file.h"
#include "vm/classfile/grammar.h"

namespace peep::vm {

void check_field_attributes(const ClassFile& file, const Grammar& grammar, const MemberInfo& field);
void check_method_attributes(const ClassFile& file, const Grammar& grammar, const MemberInfo& method);
void check_class_attributes(const ClassFile& file, const Grammar& grammar);

// Leaves the items sorted.
template <class T>
bool has_duplicates(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  return std::adjacent_find(items.begin(), items.end()) != items.end();
}

}  // namespace peep::vm
