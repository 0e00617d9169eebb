// Writes JSON as it goes, at the end of a string.
//
// A tree such as nlohmann's takes about ten times the memory of its text. The VM cannot afford that: a report can have
// hundreds of megabytes, and the heap is asked about when memory is short. Its text may also be modified UTF-8, or any
// bytes, which nlohmann refuses. The tools use nlohmann to read, and for documents that they sort or indent.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace peep::stats {

// A value with nothing nested in it. It does not own its text.
class JsonValue {
 public:
  JsonValue(std::nullptr_t) : JsonValue(Kind::verbatim, "null") {}
  JsonValue(std::same_as<bool> auto truth) : JsonValue(Kind::verbatim, truth ? "true" : "false") {}
  template <std::integral Number>
  requires(!std::same_as<Number, bool>) JsonValue(Number number)
      : kind_(std::signed_integral<Number> ? Kind::signed_ : Kind::unsigned_), bits_(number) {}
  JsonValue(std::string_view text) : JsonValue(Kind::text, text) {}
  JsonValue(const std::string& text) : JsonValue(Kind::text, text) {}
  JsonValue(const char* text) : JsonValue(Kind::text, text) {}
  template <class T>
  JsonValue(const std::optional<T>& value) : JsonValue(value ? JsonValue(*value) : JsonValue(nullptr)) {}

  static JsonValue null_if_empty(std::string_view text) { return text.empty() ? JsonValue(nullptr) : JsonValue(text); }
  // One whole value that is JSON already, such as a fraction with a chosen number of digits.
  static JsonValue verbatim(std::string_view json) { return {Kind::verbatim, json}; }

  void append_to(std::string& out) const;

 private:
  enum class Kind : uint8_t { signed_, unsigned_, text, verbatim };

  JsonValue(Kind kind, std::string_view text) : kind_(kind), text_(text) {}

  Kind kind_;
  uint64_t bits_ = 0;
  std::string_view text_;
};

struct JsonMember {
  std::string_view name;
  JsonValue value;
};

// The punctuation within one object or array. The default is one line, with a space after each comma and colon.
struct JsonLayout {
  std::string_view before_first{};
  std::string_view comma = ", ";
  std::string_view after_last{};
  std::string_view colon = ": ";
};

// It never reads what it has written, so the string's owner may take the text away between any two calls.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}
  // For further members of an object that another writer begins, gives its first members and ends.
  static JsonWriter continuing_object(std::string& out, const JsonLayout& layout);

  // In an object, each value comes after its name.
  JsonWriter& name(std::string_view name);
  void value(const JsonValue& value);
  void begin_object(const JsonLayout& layout = {}) { begin('{', '}', layout); }
  void begin_array(const JsonLayout& layout = {}) { begin('[', ']', layout); }
  // Ends the innermost object or array.
  void end();

  void member(std::string_view member_name, const JsonValue& member_value) { name(member_name).value(member_value); }
  void members(std::initializer_list<JsonMember> members);
  void object(std::initializer_list<JsonMember> all_members);
  template <class Values>
  void array(const Values& values) {
    begin_array();
    for (const auto& each : values) value(each);
    end();
  }

 private:
  struct Level {
    JsonLayout layout;
    char closer = 0;
    bool is_empty = true;
  };
  static constexpr size_t kMaxDepth = 8;

  void begin(char opener, char closer, const JsonLayout& layout);
  void begin_value();
  void separate();
  bool is_in_object() const { return depth_ != 0 && open_[depth_ - 1].closer == '}'; }

  std::string& out_;
  std::array<Level, kMaxDepth> open_;
  size_t depth_ = 0;
  bool is_after_name_ = false;
};

}  // namespace peep::stats
