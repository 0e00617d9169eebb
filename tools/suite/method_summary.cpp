#include "tools/suite/method_summary.h"

#include <algorithm>
#include <utility>

#include "stats/plumbing/text.h"
#include "tools/suite/text_lines.h"

namespace peep::tools::suite {
namespace {

constexpr std::string_view kSummaryHeading = "peep test methods 1";
constexpr std::string_view kSummaryComment = "# A hash of each line that the baseline was made from, by method.\n";
constexpr std::string_view kHashDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr size_t kDigitsPerHash = 3;

std::string summary_name(std::string_view name) {
  return stats::escape_for_terminal(stats::without_serial_numbers(name));
}

std::string short_hash(uint32_t hash) {
  std::string text;
  for (; text.size() < kDigitsPerHash; hash /= kHashDigits.size()) text += kHashDigits[hash % kHashDigits.size()];
  return text;
}

}  // namespace

MethodSummary::MethodSummary(const std::vector<MethodPrints>& prints) {
  for (const MethodPrints& method : prints) {
    Hashes& hashes = classes_[summary_name(method.class_name)][summary_name(method.name)];
    for (const auto [line, hash] : method.lines) {
      lines_.emplace(std::tuple(method.class_name, method.name, line), *hashes.insert(short_hash(hash)));
    }
  }
}

MethodSummary MethodSummary::read(const std::string& path) {
  MethodSummary summary;
  Methods* methods = nullptr;
  bool has_heading = false;
  size_t number = 0;
  for (const std::string& line : TextLines(path).lines) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    if (!std::exchange(has_heading, true)) {
      if (line != kSummaryHeading) throw fault_at(path, number, "expected '" + std::string(kSummaryHeading) + "'");
    } else if (!line.starts_with(' ')) {
      methods = &summary.classes_[line];
    } else {
      const size_t space = line.rfind(' ');
      if (methods == nullptr || space == 0 || (line.size() - space - 1) % kDigitsPerHash != 0) {
        throw fault_at(path, number, "expected a method's name and its hashes");
      }
      Hashes& hashes = (*methods)[line.substr(1, space - 1)];
      for (size_t at = space + 1; at < line.size(); at += kDigitsPerHash)
        hashes.insert(line.substr(at, kDigitsPerHash));
    }
  }
  if (!has_heading) throw fault_at(path, 1, "the file is empty");
  return summary;
}

std::string MethodSummary::text() const {
  std::string text = std::string(kSummaryComment).append(kSummaryHeading) + "\n";
  for (const auto& [class_name, methods] : classes_) {
    text += class_name + "\n";
    for (const auto& [name, hashes] : methods) {
      text += " " + name + " ";
      for (const std::string& hash : hashes) text += hash;
      text += "\n";
    }
  }
  return text;
}

void MethodSummary::update(const MethodSummary& newer) {
  for (const auto& [name, methods] : newer.classes_) classes_[name] = methods;
}

MethodSummary::Edit MethodSummary::edit_since(const MethodSummary& older, const reports::Method& method,
                                              int line) const {
  const auto [first, last] = lines_.equal_range({method.class_name, method.name, line});
  if (first == last) return Edit::none;  // A loader of the test's own has defined its class.
  const std::string class_name = summary_name(method.class_name), name = summary_name(method.name);
  const auto old_class = older.classes_.find(class_name);
  if (old_class == older.classes_.end()) return Edit::not_run;
  const auto old_method = old_class->second.find(name);
  if (old_method == old_class->second.end()) return Edit::line;
  const Hashes& before = old_method->second;
  const Hashes& after = classes_.at(class_name).at(name);
  if (std::any_of(first, last,
                  [&](const auto& entry) { return after.count(entry.second) > before.count(entry.second); })) {
    return Edit::line;
  }
  return after.size() < before.size() && std::ranges::includes(before, after) ? Edit::lost_lines : Edit::none;
}

}  // namespace peep::tools::suite
