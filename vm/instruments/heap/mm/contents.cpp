#include "vm/instruments/heap/mm/contents.h"

#include <fmt/core.h>

#include <cmath>

#include "stats/plumbing/text.h"
#include "vm/classfile/utf8.h"
#include "vm/instruments/requests/string_start.h"

namespace peep::vm {
namespace {

// Of an array's elements, and of a string's characters.
constexpr int32_t kMostItemsShown = 1000;

class ContentsWriter {
 public:
  explicit ContentsWriter(bool as_json) : as_json_(as_json) {}

  std::string describe(Object* object) {
    if (object->cls().is_array()) {
      add_elements(as_array(object));
    } else {
      add_fields(object);
    }
    return as_json_ ? "{" + text_ + "}" : text_;
  }

 private:
  void add_name(std::string_view name) {
    if (!text_.empty()) text_ += ", ";
    text_.append(as_json_ ? stats::json_string(name) : stats::escape_for_terminal(name)).append(as_json_ ? ": " : "=");
  }

  void add_fields(Object* object) {
    const std::vector<const Field*> fields = instance_fields(object->cls());
    for (const Field* field : fields) {
      if (field->is_injected) continue;
      const bool is_hidden = std::ranges::any_of(fields, [&](const Field* other) {
        return other->name == field->name && other->owner->depth > field->owner->depth;
      });
      add_name(is_hidden ? fmt::format("{}.{}", field->owner->java_name(), field->name) : field->name);
      add_value(object, field->offset, field->type());
    }
    if (!has_text(object)) return;
    add_name("text");
    add_text(object);
  }

  void add_elements(Array* array) {
    const Type type = array->cls().component->type;
    add_name("length");
    add(array->length);
    add_name("elements");
    text_ += '[';
    for (int32_t i = 0; i < std::min(array->length, kMostItemsShown); ++i) {
      if (i != 0) text_ += ", ";
      add_value(array, Array::data_offset(size_of(type)) + i * size_of(type), type);
    }
    text_ += array->length > kMostItemsShown && !as_json_ ? ", ...]" : "]";
  }

  void add_value(Object* holder, size_t offset, Type type) {
    switch (type) {
      case Type::z:
        return add(holder->get<uint8_t>(offset) != 0);
      case Type::b:
        return add(int32_t{holder->get<int8_t>(offset)});
      case Type::c:
        return add_quoted(encode_modified_utf8({holder->address<char16_t>(offset), 1}));
      case Type::s:
        return add(int32_t{holder->get<int16_t>(offset)});
      case Type::i:
        return add(holder->get<int32_t>(offset));
      case Type::j:
        return add(holder->get<int64_t>(offset));
      case Type::f:
        return add_real(holder->get<float>(offset));
      case Type::d:
        return add_real(holder->get<double>(offset));
      default:
        return add_reference(holder->get<Object*>(offset));
    }
  }

  // JSON has no number for NaN or an infinity.
  template <class Real>
  void add_real(Real value) {
    if (std::isfinite(value)) return add(value);
    const std::string_view name = std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
    as_json_ ? add_quoted(name) : add(name);
  }

  void add_reference(Object* target) {
    if (target == nullptr) return add("null");
    const auto address = reinterpret_cast<uintptr_t>(target);
    const std::string name = target->cls().java_name();
    text_ += as_json_ ? fmt::format(R"({{"class": {}, "address": {})", stats::json_string(name), address)
                      : fmt::format("{}@{:#x}", stats::escape_for_terminal(name), address);
    if (has_text(target)) {
      text_ += as_json_ ? R"(, "text": )" : " ";
      add_text(target);
    }
    if (as_json_) text_ += '}';
  }

  void add_text(Object* string) { add_quoted(string_start(string, kMostItemsShown)); }

  void add_quoted(std::string_view text) {
    text_ += as_json_ ? stats::json_string(text) : fmt::format("\"{}\"", stats::escape_for_terminal(text));
  }

  template <class T>
  void add(const T& value) {
    text_ += fmt::format("{}", value);
  }

  bool as_json_;
  std::string text_;
};

}  // namespace

std::vector<const Field*> instance_fields(const Class& cls) {
  std::vector<const Field*> by_offset(cls.instance_size);
  for (const Class* owner = &cls; owner != nullptr; owner = owner->super) {
    for (const Field& field : owner->fields) {
      if (!field.is(acc::kStatic)) by_offset[field.offset] = &field;
    }
  }
  std::erase(by_offset, nullptr);
  return by_offset;
}

std::string describe_contents(Object* object, bool as_json) { return ContentsWriter(as_json).describe(object); }

}  // namespace peep::vm
