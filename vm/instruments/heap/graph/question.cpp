#include "vm/instruments/heap/graph/question.h"

#include <stdexcept>

#include "stats/plumbing/numbers.h"
#include "vm/instruments/profiles/births.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {

GraphQuestion GraphQuestion::read(std::span<const std::string> words, std::string_view usage) {
  GraphQuestion question;
  if (words.empty()) return question;
  const std::optional<size_t> rows = stats::parse_integer<size_t>(words.front());
  size_t next = 1;
  const auto take = [&](std::string_view word) {
    const bool is_there = next < words.size() && words[next] == word && usage.find(word) != std::string_view::npos;
    next += is_there ? 1 : 0;
    return is_there;
  };
  question.with_subclasses = take("subclasses");
  question.is_since_mark = take("since-mark") || (take("since-any-mark") && current_mark());
  if (!rows || next != words.size()) throw std::runtime_error("expected: " + std::string(usage));
  question.most_rows = *rows;
  return question;
}

void GraphQuestion::write_members(stats::JsonWriter& json) const {
  const std::optional<Mark>& mark = current_mark();
  json.members({{"since_mark", is_since_mark},
                {"mark_millis", mark ? stats::JsonValue((measured_nanos() - mark->nanos) / kNanosPerMilli) : nullptr},
                {"records_sites", are_births_recorded}});
}

}  // namespace peep::vm
