#include "vm/runtime/heap/strings.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "vm/classfile/utf8.h"
#include "vm/runtime/events.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/library.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/objects/root_table.h"
#include "vm/runtime/process/check.h"

namespace peep::vm {
namespace {

// A string's contents as String stores them: Latin-1 whenever that will do, and otherwise UTF-16.
struct Contents {
  std::string_view bytes;
  bool is_utf16;

  bool operator==(const Contents&) const = default;
  size_t hash() const { return std::hash<std::string_view>{}(bytes); }
};

Contents contents_of(Object* string) {
  Array* value = string->get(string_value);
  return {{value->data<char>(), static_cast<size_t>(value->length)}, string->get(string_coder) != 0};
}

template <class Use>
Object* with_contents(std::u16string_view chars, Use use) {
  if (std::ranges::all_of(chars, [](char16_t c) { return c <= 0xFF; })) {
    return use({std::string(chars.begin(), chars.end()), false});
  }
  return use({{reinterpret_cast<const char*>(chars.data()), chars.size() * 2}, true});
}

template <class Use>
Object* with_contents(std::string_view text, Use use) {
  const bool is_ascii = std::ranges::all_of(text, [](uint8_t c) { return c < 0x80; });
  return is_ascii ? use({text, false}) : with_contents(decode_utf8(text), use);
}

Object* make_string(Contents contents) {
  const Handle value(new_byte_array({reinterpret_cast<const uint8_t*>(contents.bytes.data()), contents.bytes.size()}));
  Object* string = new_object(*string_class);
  string->set(string_value, value.array());
  string->set(string_coder, contents.is_utf16 ? 1 : 0);
  return string;
}

// Weak roots, by the hash of their contents.
std::unordered_multimap<size_t, Ref*> interned;

Object* find_interned(Contents contents) {
  for (auto [entry, end] = interned.equal_range(contents.hash()); entry != end; ++entry) {
    Object* string = object_at(*entry->second);
    if (string != nullptr && contents_of(string) == contents) return string;
  }
  return nullptr;
}

Object* add_interned(Object* string) {
  // Dead entries go when the table has doubled, so that a program that never needs a full collection stays small.
  static size_t next_sweep = 4096;
  if (interned.size() >= next_sweep) {
    drop_dead_interned_strings();
    next_sweep = std::max(next_sweep, interned.size() * 2);
  }
  interned.emplace(contents_of(string).hash(), weak_roots().add(string));
  events::interned(string);
  return string;
}

}  // namespace

Object* new_string(std::string_view text) { return with_contents(text, make_string); }

Object* new_string(std::u16string_view chars) { return with_contents(chars, make_string); }

Array* string_array(Object* string) { return string->get(string_value); }

int32_t string_length(Object* string) { return string->get(string_value)->length >> string->get(string_coder); }

std::u16string string_chars(Object* string, int32_t start, int32_t count) {
  Array* value = string->get(string_value);
  if (string->get(string_coder) != 0) return {value->data<char16_t>() + start, static_cast<size_t>(count)};
  return {value->data<uint8_t>() + start, value->data<uint8_t>() + start + count};
}

std::u16string string_chars(Object* string) { return string_chars(string, 0, string_length(string)); }

std::string string_text(Object* string) { return encode_modified_utf8(string_chars(string)); }

Object* intern(Object* string) {
  const NoAllocation no_allocation;
  Object* known = find_interned(contents_of(string));
  return known != nullptr ? known : add_interned(string);
}

Object* intern(std::string_view text) {
  return with_contents(text, [](Contents contents) {
    Object* known = find_interned(contents);
    return known != nullptr ? known : add_interned(make_string(contents));
  });
}

size_t interned_string_count() { return interned.size(); }

void drop_dead_interned_strings() {
  std::erase_if(interned, [](const auto& entry) {
    if (*entry.second != Ref::null) return false;
    weak_roots().remove(entry.second);
    return true;
  });
}

}  // namespace peep::vm
