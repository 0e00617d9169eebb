// JDWP's packets and their contents, which are big-endian.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "vm/instruments/debugger/wire/protocol.h"

namespace peep::vm::debugger {

struct Packet {
  uint32_t id;
  CommandSet set;
  uint8_t command;
  std::string body;
};

struct Reply {
  Error error = Error::none;
  std::string body{};
};

// Throws a Refusal rather than pass the end.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(size_t count);
  uint64_t number(size_t bytes);
  uint8_t u1() { return number(1); }
  bool flag() { return u1() != 0; }
  int32_t i4() { return static_cast<int32_t>(number(4)); }
  Id id() { return number(sizeof(Id)); }
  // Of items that follow, and so no more than there are bytes left.
  size_t count();
  std::string_view text() { return take(count()); }

  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

class Writer {
 public:
  Writer& raw(std::string_view bytes);
  Writer& number(uint64_t value, size_t bytes);
  Writer& u1(auto value) { return number(static_cast<uint8_t>(value), 1); }
  Writer& i4(int64_t value) { return number(value, 4); }
  Writer& id(Id value) { return number(value, sizeof(Id)); }
  Writer& count(size_t value) { return number(value, 4); }
  Writer& counted(std::string_view bytes) { return count(bytes.size()).raw(bytes); }
  // Takes the modified UTF-8 of class files too, and writes the standard one.
  Writer& text(std::string_view text);

  // Their count, and then each.
  template <class Items, class WriteItem>
  Writer& list(const Items& items, WriteItem write_item) {
    count(std::size(items));
    for (const auto& item : items) write_item(item);
    return *this;
  }

  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

}  // namespace peep::vm::debugger
