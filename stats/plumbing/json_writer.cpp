#include "stats/plumbing/json_writer.h"

#include <cassert>
#include <charconv>
#include <limits>
#include <utility>

#include "stats/plumbing/text.h"

namespace peep::stats {
namespace {

void append_number(std::string& out, std::integral auto number) {
  char digits[std::numeric_limits<decltype(number)>::digits10 + 2];
  out.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
}

}  // namespace

void JsonValue::append_to(std::string& out) const {
  switch (kind_) {
    case Kind::signed_:
      return append_number(out, static_cast<int64_t>(bits_));
    case Kind::unsigned_:
      return append_number(out, bits_);
    case Kind::text:
      return append_json_string(out, text_);
    case Kind::verbatim:
      out += text_;
  }
}

JsonWriter JsonWriter::continuing_object(std::string& out, const JsonLayout& layout) {
  JsonWriter writer(out);
  writer.open_[writer.depth_++] = {.layout = layout, .closer = '}', .is_empty = false};
  return writer;
}

JsonWriter& JsonWriter::name(std::string_view name) {
  assert(is_in_object() && !is_after_name_);
  separate();
  append_json_string(out_, name);
  out_ += open_[depth_ - 1].layout.colon;
  is_after_name_ = true;
  return *this;
}

void JsonWriter::value(const JsonValue& value) {
  begin_value();
  value.append_to(out_);
}

void JsonWriter::end() {
  assert(depth_ != 0 && !is_after_name_);
  const Level& level = open_[--depth_];
  out_.append(level.layout.after_last) += level.closer;
}

void JsonWriter::members(std::initializer_list<JsonMember> members) {
  for (const JsonMember& each : members) member(each.name, each.value);
}

void JsonWriter::object(std::initializer_list<JsonMember> all_members) {
  begin_object();
  members(all_members);
  end();
}

void JsonWriter::begin(char opener, char closer, const JsonLayout& layout) {
  begin_value();
  out_ += opener;
  open_.at(depth_++) = {layout, closer};
}

void JsonWriter::begin_value() {
  assert(is_after_name_ == is_in_object());
  if (!std::exchange(is_after_name_, false) && depth_ != 0) separate();
}

void JsonWriter::separate() {
  Level& level = open_[depth_ - 1];
  out_ += std::exchange(level.is_empty, false) ? level.layout.before_first : level.layout.comma;
}

}  // namespace peep::stats
