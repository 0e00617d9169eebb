#include "vm/instruments/heap/mm/answer.h"

#include <fmt/core.h>

#include <algorithm>

#include "stats/plumbing/spare_memory.h"
#include "stats/plumbing/text.h"

namespace peep::vm {
namespace {

size_t characters_in(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](uint8_t byte) { return (byte & 0xC0) != 0x80; });
}

stats::JsonValue json_of(const Cell& cell) {
  if (cell.kind == Cell::Kind::text) return cell.text;
  if (cell.kind == Cell::Kind::formatted) return stats::JsonValue::verbatim(cell.text);
  if (cell.kind == Cell::Kind::truth) return cell.number != 0;
  return cell.number;
}

std::string text_of(const Cell& cell) {
  if (cell.kind == Cell::Kind::text) return stats::escape_for_terminal(cell.text);
  if (cell.kind == Cell::Kind::address) return fmt::format("{:#x}", cell.number);
  if (cell.kind == Cell::Kind::number) return std::to_string(cell.number);
  if (cell.kind == Cell::Kind::truth) return cell.number != 0 ? "true" : "false";
  return std::string(cell.text);
}

}  // namespace

Answer::Answer(std::string& reply, bool as_json) : reply_(reply), as_json_(as_json) {
  if (as_json_) json_.begin_object();
}

void Answer::say(std::string_view sentence, std::initializer_list<Fact> facts) {
  end_table();
  if (as_json_) {
    for (const Fact& fact : facts) add_member(fact.name, fact.value);
  } else if (!sentence.empty()) {
    reply_.append(stats::escape_for_terminal(sentence)) += '\n';
  }
}

void Answer::list(std::string_view title, std::initializer_list<Fact> facts) {
  if (as_json_) return say({}, facts);
  begin_section(title);
  columns_.resize(2);
  for (const Fact& fact : facts) add_row({fact.name, fact.value});
}

void Answer::begin_table(std::string_view name, std::string_view title,
                         std::initializer_list<std::string_view> columns) {
  begin_section(title);
  if (as_json_) json_.name(name).begin_array();
  columns_.resize(columns.size());
  size_t column = 0;
  for (const std::string_view heading : columns) {
    columns_[column].name = heading;
    if (!as_json_) add_text_cell(column, heading);
    ++column;
  }
}

void Answer::add_row(std::initializer_list<Cell> cells) {
  const size_t bytes_before = reply_.size() + text_cells_.size();
  if (as_json_) json_.begin_object();
  size_t column = 0;
  for (const Cell& cell : cells) {
    as_json_ ? add_member(columns_[column].name, cell) : add_text_cell(column, cell);
    ++column;
  }
  if (as_json_) json_.end();
  stats::check_reply_growth(bytes_before, reply_.size() + text_cells_.size());
}

void Answer::finish() {
  end_table();
  if (!as_json_) return;
  json_.end();
  reply_ += '\n';
}

void Answer::begin_section(std::string_view title) {
  end_table();
  if (as_json_) return;
  if (!reply_.empty()) reply_ += '\n';
  reply_.append(title) += '\n';
}

void Answer::end_table() {
  if (as_json_ && !columns_.empty()) json_.end();
  size_t index = 0;
  for (std::string_view rest = text_cells_; !rest.empty(); index = (index + 1) % columns_.size()) {
    const std::string_view cell = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(cell.size() + 1);
    const Column& column = columns_[index];
    const bool is_last = index + 1 == columns_.size();
    const size_t padding = column.width - characters_in(cell);
    reply_.append(2 + (column.is_numeric ? padding : 0), ' ').append(cell);
    if (is_last) {
      reply_.erase(reply_.find_last_not_of(' ') + 1) += '\n';
    } else if (!column.is_numeric) {
      reply_.append(padding, ' ');
    }
  }
  columns_.clear();
  text_cells_.clear();
}

void Answer::add_member(std::string_view name, const Cell& value) {
  if (value.kind != Cell::Kind::absent) json_.member(name, json_of(value));
}

void Answer::add_text_cell(size_t column, const Cell& value) {
  const std::string text = text_of(value);
  columns_[column].width = std::max(columns_[column].width, characters_in(text));
  columns_[column].is_numeric |= value.kind == Cell::Kind::number;
  text_cells_.append(text) += '\n';
}

}  // namespace peep::vm
