#include "vm/instruments/heap/walk/string_start.h"

#include "vm/classfile/utf8.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"

namespace peep::vm {

bool has_text(Object* object) { return &object->cls() == &*string_class && object->get(string_value) != nullptr; }

std::string string_start(Object* string, int32_t most_chars) {
  const int32_t length = string_length(string);
  if (length <= most_chars) return string_text(string);
  Array* bytes = string->get(string_value);
  std::u16string start = bytes->length == length
                             ? std::u16string(bytes->data<uint8_t>(), bytes->data<uint8_t>() + most_chars)
                             : std::u16string(bytes->data<char16_t>(), most_chars);
  if ((start.back() & 0xfc00) == 0xd800) start.pop_back();  // the first half of a surrogate pair
  return encode_modified_utf8(start) + "...";
}

}  // namespace peep::vm
