// Assembles small class files for tests. Nothing is checked, so they can be as wrong as a test needs.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "vm/classfile/class_file.h"
#include "vm/classfile/opcodes.h"

namespace peep::vm::testing {

struct U2 {
  int value;
};
struct U4 {
  int64_t value;
};

// A run of bytes, written as a list of bytes, opcodes, wider numbers and other runs.
struct Blob {
  Blob() = default;
  Blob(int byte) : bytes{static_cast<uint8_t>(byte)} {}
  Blob(Opcode opcode) : Blob(static_cast<int>(opcode)) {}
  Blob(ConstantTag tag) : Blob(static_cast<int>(tag)) {}
  Blob(U2 number) : bytes{static_cast<uint8_t>(number.value >> 8), static_cast<uint8_t>(number.value)} {}
  Blob(U4 number) : Blob{U2{static_cast<int>(number.value >> 16)}, U2{static_cast<int>(number.value & 0xFFFF)}} {}
  Blob(std::initializer_list<Blob> parts) {
    for (const Blob& part : parts) *this += part;
  }

  void operator+=(const Blob& more) {
    for (const uint8_t byte : more.bytes) bytes.push_back(byte);
  }
  Blob with_length() const { return {U4{static_cast<int64_t>(bytes.size())}, *this}; }

  std::vector<uint8_t> bytes;
};

inline Blob counted(const std::vector<Blob>& items) {
  Blob table = U2{static_cast<int>(items.size())};
  for (const Blob& item : items) table += item;
  return table;
}

struct Body {
  Blob code;
  std::vector<Blob> frames = {};  // of the StackMapTable
  std::vector<Blob> handlers = {};
  std::vector<Blob> attributes = {};
  int max_stack = 4;
  int max_locals = 4;
};

// The class is named T.
class ClassWriter {
 public:
  explicit ClassWriter(int major_version = 61, std::string_view super = "java/lang/Object")
      : major(major_version), this_class_(class_ref("T")), super_class_(class_ref(super)) {}

  U2 constant(const Blob& entry, int slots = 1) {
    pool_ += entry;
    pool_size_ += slots;
    return {pool_size_ - slots};
  }
  U2 utf8(std::string_view text) {
    Blob entry{ConstantTag::utf8, U2{static_cast<int>(text.size())}};
    for (const char c : text) entry += c;
    return constant(entry);
  }
  U2 class_ref(std::string_view name) { return constant({ConstantTag::class_, utf8(name)}); }
  U2 member_ref(ConstantTag tag, std::string_view owner, std::string_view name, std::string_view descriptor) {
    return constant({tag, class_ref(owner), constant({ConstantTag::name_and_type, utf8(name), utf8(descriptor)})});
  }
  U2 method_ref(std::string_view owner, std::string_view name, std::string_view descriptor) {
    return member_ref(ConstantTag::method, owner, name, descriptor);
  }

  Blob attribute(std::string_view name, const Blob& contents) { return {utf8(name), contents.with_length()}; }
  Blob member(int access, std::string_view name, std::string_view descriptor, const std::vector<Blob>& table = {}) {
    return {U2{access}, utf8(name), utf8(descriptor), counted(table)};
  }
  void add_method(int access, std::string_view name, std::string_view descriptor, Body body) {
    if (!body.frames.empty()) body.attributes.push_back(attribute("StackMapTable", counted(body.frames)));
    const Blob code{U2{body.max_stack}, U2{body.max_locals}, body.code.with_length(), counted(body.handlers),
                    counted(body.attributes)};
    methods.push_back(member(access, name, descriptor, {attribute("Code", code)}));
  }

  std::vector<uint8_t> bytes() const {
    const Blob header{U4{0xCAFEBABE}, U2{minor}, U2{major}, U2{pool_size_}, pool_};
    return Blob{header, U2{flags},       this_class_,      super_class_,
                U2{0},  counted(fields), counted(methods), counted(attributes)}
        .bytes;
  }

  int major, minor = 0;
  int flags = acc::kPublic;
  std::vector<Blob> fields, methods, attributes;

 private:
  Blob pool_;
  int pool_size_ = 1;
  U2 this_class_, super_class_;
};

// The FormatError that the action throws, as "class: message", or "accepted".
template <class Action>
std::string outcome_of(Action action) {
  try {
    action();
    return "accepted";
  } catch (const FormatError& error) {
    return std::string(error.error_class.substr(error.error_class.rfind('/') + 1)) + ": " + error.message;
  }
}

inline std::vector<uint8_t> mutated(std::vector<uint8_t> bytes, std::mt19937& random) {
  for (unsigned left = 1 + random() % 3; left > 0; --left) {
    uint8_t& byte = bytes[random() % bytes.size()];
    byte ^= random() % 2 == 0 ? 1U << random() % 8 : random();
  }
  return bytes;
}

}  // namespace peep::vm::testing
