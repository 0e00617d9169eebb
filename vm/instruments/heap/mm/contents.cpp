#include "vm/instruments/heap/mm/contents.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "stats/plumbing/json_writer.h"
#include "stats/plumbing/text.h"
#include "vm/classfile/utf8.h"
#include "vm/instruments/heap/walk/fields.h"
#include "vm/instruments/heap/walk/string_start.h"

namespace peep::vm {
namespace {

// Of an array's elements, and of a string's characters.
constexpr int32_t kMostItemsShown = 1000;

// Of a field or an element.
using SlotValue = std::variant<bool, int64_t, float, double, char16_t, Object*>;

SlotValue read_slot(Object* holder, size_t offset, Type type) {
  switch (type) {
    case Type::z:
      return holder->get<uint8_t>(offset) != 0;
    case Type::b:
      return int64_t{holder->get<int8_t>(offset)};
    case Type::c:
      return holder->get<char16_t>(offset);
    case Type::s:
      return int64_t{holder->get<int16_t>(offset)};
    case Type::i:
      return int64_t{holder->get<int32_t>(offset)};
    case Type::j:
      return holder->get<int64_t>(offset);
    case Type::f:
      return holder->get<float>(offset);
    case Type::d:
      return holder->get<double>(offset);
    default:
      return holder->get<Object*>(offset);
  }
}

// A field that a subclass hides has its class in its name.
std::vector<std::pair<std::string, SlotValue>> named_fields(Object* object) {
  std::vector<std::pair<std::string, SlotValue>> named;
  const std::vector<const Field*> fields = instance_fields(object->cls());
  for (const Field* field : fields) {
    if (field->is_injected) continue;
    const bool is_hidden = std::ranges::any_of(fields, [&](const Field* other) {
      return other->name == field->name && other->owner->depth > field->owner->depth;
    });
    named.emplace_back(fmt::format("{}{}", is_hidden ? field->owner->java_name() + "." : "", field->name),
                       read_slot(object, field->offset, field->type()));
  }
  return named;
}

std::vector<SlotValue> first_elements(Array* array) {
  const Type type = array->cls().component->type;
  std::vector<SlotValue> elements(std::min(array->length, kMostItemsShown));
  for (size_t i = 0; i < elements.size(); ++i) {
    elements[i] = read_slot(array, Array::data_offset(size_of(type)) + i * size_of(type), type);
  }
  return elements;
}

std::string spell_real(std::floating_point auto value) {
  if (std::isfinite(value)) return fmt::format("{}", value);
  return std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
}

std::string in_quotes(std::string_view text) { return "\"" + stats::escape_for_terminal(text) + "\""; }

struct SlotAsText {
  std::string operator()(std::integral auto value) const { return fmt::format("{}", value); }
  std::string operator()(std::floating_point auto value) const { return spell_real(value); }
  std::string operator()(char16_t value) const { return in_quotes(encode_modified_utf8({&value, 1})); }
  std::string operator()(Object* target) const {
    if (target == nullptr) return "null";
    return fmt::format("{}@{:#x}{}", stats::escape_for_terminal(target->cls().java_name()),
                       reinterpret_cast<uintptr_t>(target),
                       has_text(target) ? " " + in_quotes(string_start(target, kMostItemsShown)) : "");
  }
};

struct SlotAsJson {
  stats::JsonWriter& json;

  void operator()(std::integral auto value) const { json.value(value); }
  // JSON has no number for NaN or an infinity.
  void operator()(std::floating_point auto value) const {
    const std::string spelling = spell_real(value);
    json.value(std::isfinite(value) ? stats::JsonValue::verbatim(spelling) : spelling);
  }
  void operator()(char16_t value) const { json.value(encode_modified_utf8({&value, 1})); }
  void operator()(Object* target) const {
    if (target == nullptr) return json.value(nullptr);
    json.begin_object();
    json.members({{"class", target->cls().java_name()}, {"address", reinterpret_cast<uintptr_t>(target)}});
    if (has_text(target)) json.member("text", string_start(target, kMostItemsShown));
    json.end();
  }
};

std::string contents_as_text(Object* object) {
  std::string text;
  const auto add = [&](const std::string& item) { text.append(text.empty() ? "" : ", ").append(item); };
  if (object->cls().is_array()) {
    Array* array = as_array(object);
    for (const SlotValue& element : first_elements(array)) add(std::visit(SlotAsText(), element));
    if (array->length > kMostItemsShown) add("...");
    return fmt::format("length={}, elements=[{}]", array->length, text);
  }
  for (const auto& [name, value] : named_fields(object)) {
    add(stats::escape_for_terminal(name) + "=" + std::visit(SlotAsText(), value));
  }
  if (has_text(object)) add("text=" + in_quotes(string_start(object, kMostItemsShown)));
  return text;
}

std::string contents_as_json(Object* object) {
  std::string text;
  stats::JsonWriter json(text);
  json.begin_object();
  if (object->cls().is_array()) {
    json.member("length", as_array(object)->length);
    json.name("elements").begin_array();
    for (const SlotValue& element : first_elements(as_array(object))) std::visit(SlotAsJson{json}, element);
    json.end();
  } else {
    for (const auto& [name, value] : named_fields(object)) std::visit(SlotAsJson{json.name(name)}, value);
    if (has_text(object)) json.member("text", string_start(object, kMostItemsShown));
  }
  json.end();
  return text;
}

}  // namespace

std::string describe_contents(Object* object, bool as_json) {
  return as_json ? contents_as_json(object) : contents_as_text(object);
}

}  // namespace peep::vm
