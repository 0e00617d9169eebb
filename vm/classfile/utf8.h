#pragma once

#include <string>
#include <string_view>

namespace peep::vm {

// Takes modified or standard UTF-8. A byte that fits neither stands for itself.
std::u16string decode_utf8(std::string_view text);

// The encoding of class files and JNI: NUL takes two bytes, and each surrogate three.
std::string encode_modified_utf8(std::u16string_view chars);

}  // namespace peep::vm
