// java.lang.String. C++ text is modified UTF-8, as in class files and JNI; standard UTF-8 is accepted as input too.
#pragma once

#include <string>
#include <string_view>

#include "vm/runtime/objects/object.h"

namespace peep::vm {

Object* new_string(std::string_view text);
Object* new_string(std::u16string_view chars);

// Null until the constructor has set it.
Array* string_array(Object* string);
int32_t string_length(Object* string);
std::u16string string_chars(Object* string);
// The range must lie within the string.
std::u16string string_chars(Object* string, int32_t start, int32_t count);
std::string string_text(Object* string);

Object* intern(Object* string);
Object* intern(std::string_view text);
void drop_dead_interned_strings();
// Those that have died but have not been dropped count too.
size_t interned_string_count();

}  // namespace peep::vm
