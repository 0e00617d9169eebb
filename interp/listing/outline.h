// What a listing needs to know of a translation, and the finished code does not keep.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "interp/instructions/declaration.h"

namespace peep::vm {

class Translation;

struct Outline {
  // A bytecode of one of the code's scopes.
  struct Source {
    uint8_t scope;
    uint16_t bci;
  };

  // The instructions from here to the next row were emitted for this bytecode, or for none.
  struct Row {
    uint32_t offset;
    std::optional<Source> source;
  };

  struct Entry {
    uint32_t offset;
    Handler own_handler = nullptr;       // if it has a fused one in its place, or is an instrument's
    std::vector<uint32_t> fused_with{};  // the other instructions that that one runs
  };

  std::vector<Row> rows;  // in the order of the code
  std::vector<Entry> instructions;
  std::vector<const Extension*> extensions;
};

// Follows the translation, and adds nothing to it. A prober that was added earlier would have its instructions listed
// a row too early.
void record_outline(Translation& translation, std::function<void(const Code&, Outline)> when_done);

}  // namespace peep::vm
