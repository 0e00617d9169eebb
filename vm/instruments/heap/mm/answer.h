// Writes the reply to a memory request, as text for a person or as one JSON object.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "stats/plumbing/json_writer.h"

namespace peep::vm {

// A value in an answer. It does not own its text.
struct Cell {
  enum class Kind : uint8_t { number, address, truth, text, formatted, absent };

  template <std::integral Number>
  requires(!std::same_as<Number, bool>) Cell(Number value) : kind(Kind::number), number(value) {}
  Cell(std::same_as<bool> auto value) : kind(Kind::truth), number(value ? 1 : 0) {}
  Cell(std::string_view value) : kind(Kind::text), text(value) {}
  Cell(const std::string& value) : Cell(std::string_view(value)) {}
  Cell(const char* value) : Cell(std::string_view(value)) {}

  static Cell address(uintptr_t value) { return {Kind::address, value, {}}; }
  // One line that is already JSON, or already safe for a terminal, whichever the answer is.
  static Cell formatted(std::string_view value) { return {Kind::formatted, 0, value}; }
  // Text that may be missing. JSON leaves out the member when it is.
  static Cell optional(std::string_view value) { return {value.empty() ? Kind::absent : Kind::text, 0, value}; }

  Kind kind;
  uint64_t number = 0;
  std::string_view text;

 private:
  Cell(Kind kind, uint64_t number, std::string_view text) : kind(kind), number(number), text(text) {}
};

class Answer {
 public:
  struct Fact {
    std::string_view name;
    Cell value;
  };

  Answer(std::string& reply, bool as_json);

  bool as_json() const { return as_json_; }

  // In text only the sentence shows, and in JSON only the facts.
  void say(std::string_view sentence, std::initializer_list<Fact> facts);
  void list(std::string_view title, std::initializer_list<Fact> facts);

  // In JSON a table is an array of objects, whose members are the columns. All of these names are literals.
  void begin_table(std::string_view name, std::string_view title, std::initializer_list<std::string_view> columns);
  void add_row(std::initializer_list<Cell> cells);

  void finish();

 private:
  struct Column {
    std::string_view name;
    size_t width = 0;
    bool is_numeric = false;
  };

  void begin_section(std::string_view title);
  void end_table();
  void add_member(std::string_view name, const Cell& value);
  void add_text_cell(size_t column, const Cell& value);

  std::string& reply_;
  bool as_json_;
  stats::JsonWriter json_{reply_};
  std::vector<Column> columns_;  // of the open table
  std::string text_cells_;       // its rows so far, with a newline after each cell
};

}  // namespace peep::vm
