#include "vm/classfile/modifiers.h"

#include <fmt/core.h>

#include <bit>

#include "vm/classfile/descriptor.h"
#include "vm/classfile/names.h"

namespace peep::vm {
namespace {

using namespace acc;

// Flags that count only from some version on.
unsigned since(const ClassFile& file, uint16_t version, unsigned flags) {
  return file.major_version >= version ? flags : 0;
}

bool fits(unsigned flags, unsigned required, unsigned forbidden) {
  return (flags & (required | forbidden)) == required;
}

bool has_one_visibility(unsigned flags) { return std::popcount(flags & (kPublic | kPrivate | kProtected)) <= 1; }

bool is_interface(const ClassFile& file) { return (file.flags & kInterface) != 0; }

bool is_legal_method(const ClassFile& file, const MemberInfo& method) {
  const unsigned flags = method.flags;
  const unsigned strict = file.major_version < kJava17 ? kStrict : 0;
  const unsigned needs_body = kPrivate | kStatic | kFinal | kNative | since(file, kJava5, kSynchronized | strict);
  if (is_interface(file) && file.major_version < kJava8) {
    return fits(flags, kPublic | kAbstract, (needs_body & ~kPrivate) | since(file, kJava5, kPrivate | kProtected));
  }
  if (!has_one_visibility(flags) || (method.is(kAbstract) && method.is(needs_body))) return false;
  if (is_interface(file)) return method.is(kPublic | kPrivate) && !method.is(kNative | kFinal | kSynchronized);
  return method.name != "<init>" ||
         !method.is(kStatic | kFinal | kSynchronized | kNative | kAbstract | since(file, kJava5, kBridge));
}

}  // namespace

void check_class_modifiers(const ClassFile& file, uint16_t flags, Strictness strictness) {
  if ((flags & since(file, kJava9, kModule)) != 0) {
    throw FormatError{
        fmt::format("{} is not a class because access_flag ACC_MODULE is set", file.pool.class_name(file.this_class)),
        names::kNoClassDefFoundError};
  }
  const bool is_legal = (flags & kInterface) != 0
                            ? fits(flags, since(file, kJava6, kAbstract), kFinal | since(file, kJava5, kSuper | kEnum))
                            : fits(flags, 0, since(file, kJava5, kAnnotation)) && !fits(flags, kAbstract | kFinal, 0);
  if (!is_legal && strictness == Strictness::strict) {
    throw FormatError{fmt::format("Illegal class modifiers 0x{:X}", flags)};
  }
}

void check_field_modifiers(const ClassFile& file, const MemberInfo& field) {
  const bool is_legal = is_interface(file) ? fits(field.flags, kPublic | kStatic | kFinal,
                                                  kVolatile | kTransient | since(file, kJava5, kEnum))
                                           : !fits(field.flags, kFinal | kVolatile, 0);
  if (!is_legal || !has_one_visibility(field.flags)) {
    throw FormatError{fmt::format("Field {} has illegal modifiers 0x{:X}", field.name, field.flags)};
  }
}

void check_method_modifiers(const ClassFile& file, const MemberInfo& method) {
  if (method.name != "<clinit>" && !is_legal_method(file, method)) {
    throw FormatError{fmt::format("Method {} has illegal modifiers 0x{:X}", method.name, method.flags)};
  }
}

void check_method_kind(const ClassFile& file, const MemberInfo& method) {
  if (method.name == "<clinit>") {
    if (!method.is(kStatic)) throw FormatError{"Method <clinit> is not static"};
    return;
  }
  if (!is_interface(file)) return;
  if (method.name == "<init>") throw FormatError{"Interface cannot have a method named <init>"};
  if (method.is(kStatic) && file.major_version < kJava8) {
    throw FormatError{fmt::format("Illegal static method {} in interface {}", method.name,
                                  dotted(file.pool.class_name(file.this_class))),
                      names::kVerifyError};
  }
}

}  // namespace peep::vm
