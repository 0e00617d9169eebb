#include "tools/reports/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "stats/plumbing/text.h"

namespace peep::tools::reports {
namespace {

// The table with its empty columns dropped, its rows complete and its headings as the first row.
Table with_headings(const Table& table) {
  Table dense{table.title, {}};
  dense.rows.resize(table.rows.size() + 1);
  for (size_t c = 0; c < table.columns.size(); ++c) {
    const auto is_filled = [&](const std::vector<std::string>& row) { return c < row.size() && !row[c].empty(); };
    if (std::ranges::none_of(table.rows, is_filled)) continue;
    dense.columns.push_back(table.columns[c]);
    dense.rows[0].push_back(table.columns[c].heading);
    for (size_t r = 0; r < table.rows.size(); ++r) {
      dense.rows[r + 1].push_back(is_filled(table.rows[r]) ? table.rows[r][c] : "");
    }
  }
  return dense;
}

size_t character_count(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

// In a code span nothing is markup, a link or a mention. Only a table's own bars need an escape there.
std::string code_span(std::string_view name) {
  if (name.empty()) return "";
  std::string text;
  for (const char c : stats::escape_for_terminal(name)) {
    if (c == '|') text += '\\';
    text += c;
  }
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

}  // namespace

std::string to_plain_text(const Table& table) {
  if (table.rows.empty()) return "";
  Table dense = with_headings(table);
  std::vector<size_t> widths(dense.columns.size());
  for (std::vector<std::string>& row : dense.rows) {
    for (size_t c = 0; c < row.size(); ++c) {
      row[c] = stats::escape_for_terminal(row[c]);
      widths[c] = std::max(widths[c], character_count(row[c]));
    }
  }
  std::string text = table.title + "\n";
  for (const std::vector<std::string>& row : dense.rows) {
    for (size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - character_count(row[c]), ' ');
      text += "  " + (dense.columns[c].kind == Table::Kind::number ? padding + row[c] : row[c] + padding);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string to_plain_text(const std::vector<Table>& tables) {
  std::string text;
  for (const Table& table : tables) {
    if (!text.empty() && !table.rows.empty()) text += '\n';
    text += to_plain_text(table);
  }
  return text;
}

std::string to_markdown(const Table& table) {
  if (table.rows.empty()) return "";
  const Table dense = with_headings(table);
  std::string text = fmt::format("\n**{}**\n\n| {} |\n|", table.title, fmt::join(dense.rows[0], " | "));
  for (const Table::Column& column : dense.columns) text += column.kind == Table::Kind::number ? "--:|" : "---|";
  for (size_t r = 1; r < dense.rows.size(); ++r) {
    text += "\n|";
    for (size_t c = 0; c < dense.columns.size(); ++c) {
      const std::string& cell = dense.rows[r][c];
      text += " " + (dense.columns[c].kind == Table::Kind::name ? code_span(cell) : cell) + " |";
    }
  }
  return text + "\n";
}

std::string to_html(const Table& table) {
  if (table.rows.empty()) return "";
  const Table dense = with_headings(table);
  std::string text = fmt::format("<h3>{}</h3>\n<div class=\"scroll\"><table>\n", escape_html(table.title));
  for (size_t r = 0; r < dense.rows.size(); ++r) {
    text += "<tr>";
    for (size_t c = 0; c < dense.columns.size(); ++c) {
      const bool is_number = dense.columns[c].kind == Table::Kind::number;
      text += fmt::format("<{0}{1}>{2}</{0}>", r == 0 ? "th" : "td", is_number ? " class=\"number\"" : "",
                          escape_html(is_number ? in_digit_groups(dense.rows[r][c]) : dense.rows[r][c]));
    }
    text += "</tr>\n";
  }
  return text + "</table></div>\n";
}

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char c : stats::escape_for_terminal(text)) {
    switch (c) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

std::string in_digit_groups(std::string number) {
  if (number.find_first_not_of("0123456789") != std::string::npos) return number;
  for (size_t end = number.size(); end > 3;) number.insert(end -= 3, ",");
  return number;
}

std::string share_of(int64_t part, int64_t whole) {
  return whole == 0 ? "" : fmt::format("{:.1f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string percent_change(int64_t before, int64_t after) {
  if (before <= 0) return before == 0 ? "from 0" : "";
  const double percent = 100.0 * static_cast<double>(after - before) / static_cast<double>(before);
  if (std::abs(percent) < 0.01) return percent > 0 ? "+<0.01%" : "-<0.01%";
  return fmt::format("{:+.2f}%", percent);
}

}  // namespace peep::tools::reports
