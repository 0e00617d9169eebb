// What the requests about the heap's graph have in common.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "stats/plumbing/json_writer.h"
#include "vm/instruments/heap/graph/mark.h"

namespace peep::vm {

struct GraphQuestion {
  size_t most_rows = 5;
  bool with_subclasses = false;
  bool is_since_mark = false;

  // From the words `[ROWS [subclasses] [since-mark]]`. With `since-any-mark` it is no error to have no mark.
  // Throws std::runtime_error that gives the usage.
  static GraphQuestion read(std::span<const std::string> words, std::string_view usage);

  // Throws std::runtime_error if it needs a mark and there is none.
  Mark since() const { return is_since_mark ? required_mark() : Mark{}; }
  // "since_mark", "mark_millis" and "records_sites".
  void write_members(stats::JsonWriter& json) const;
};

}  // namespace peep::vm
