// A table, and its three renderings. Cells hold raw text, and each rendering escapes it in its own way.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace peep::tools::reports {

struct Table {
  enum class Kind : uint8_t {
    number,
    words,  // Peep's own.
    name,   // The program's, and so anything at all.
  };
  struct Column {
    std::string heading;
    Kind kind;
  };

  std::string title;
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows = {};  // A row may stop short of the last column.
};

// Each leaves out the columns whose cells are all empty, and gives nothing for a table with no rows.
std::string to_plain_text(const Table& table);
std::string to_markdown(const Table& table);
std::string to_html(const Table& table);

// A blank line between each table and the next.
std::string to_plain_text(const std::vector<Table>& tables);

// For an element's content, or an attribute in double quotes.
std::string escape_html(std::string_view text);

// "1234567" becomes "1,234,567". What is not all digits stays as it is.
std::string in_digit_groups(std::string number);

// Such as "12.5%".
std::string share_of(int64_t part, int64_t whole);

// Such as "+2.50%".
std::string percent_change(int64_t before, int64_t after);

}  // namespace peep::tools::reports
