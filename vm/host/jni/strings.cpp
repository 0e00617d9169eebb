// Strings go out as copies, critical ones too: most are stored as Latin-1, which JNI has no form for.
#include "vm/runtime/heap/strings.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "vm/classfile/utf8.h"
#include "vm/host/jni/table.h"
#include "vm/host/jni/values.h"

namespace peep::vm {
namespace {

Object* from_chars(const jchar* chars, jsize length) {
  if (length < 0) raise(errors::kNegativeArraySize, std::to_string(length));
  return new_string(std::u16string(chars, chars + length));
}

Object* from_text(const char* text) { return text == nullptr ? nullptr : new_string(text); }

jsize length_of(jstring string) { return string_length(from_jni(string)); }
jsize text_length_of(jstring string) { return string_text(from_jni(string)).size(); }

// With its terminator.
template <class Char>
Char* copy_out(const std::basic_string<Char>& text, jboolean* is_copy) {
  return static_cast<Char*>(copy_for_c(text.c_str(), (text.size() + 1) * sizeof(Char), is_copy));
}

const jchar* get_chars(jstring string, jboolean* is_copy) {
  return reinterpret_cast<jchar*>(copy_out(string_chars(from_jni(string)), is_copy));
}

const char* get_text(jstring string, jboolean* is_copy) { return copy_out(string_text(from_jni(string)), is_copy); }

template <class Char>
void release(JNIEnv* /*env*/, jstring /*string*/, const Char* copy) {
  std::free(const_cast<Char*>(copy));
}

std::u16string region(jstring string, jsize start, jsize count) {
  if (start < 0 || count < 0 || start > length_of(string) - count) raise(errors::kStringIndex);
  return string_chars(from_jni(string), start, count);
}

void get_string_region(jstring string, jsize start, jsize count, jchar* buffer) {
  std::ranges::copy(region(string, start, count), buffer);
}

void get_text_region(jstring string, jsize start, jsize count, char* buffer) {
  const std::string text = encode_modified_utf8(region(string, start, count));
  if (buffer != nullptr) std::memcpy(buffer, text.c_str(), text.size() + 1);
}

}  // namespace

void add_string_functions(JniTable& table) {
  fill<from_chars>(table.NewString);
  fill<from_text>(table.NewStringUTF);
  fill<length_of>(table.GetStringLength);
  fill<text_length_of>(table.GetStringUTFLength);
  fill<get_chars>(table.GetStringChars);
  fill<get_chars>(table.GetStringCritical);
  fill<get_text>(table.GetStringUTFChars);
  fill<get_string_region>(table.GetStringRegion);
  fill<get_text_region>(table.GetStringUTFRegion);
  table.ReleaseStringChars = release;
  table.ReleaseStringCritical = release;
  table.ReleaseStringUTFChars = release;
}

}  // namespace peep::vm
