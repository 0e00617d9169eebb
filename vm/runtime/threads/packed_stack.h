#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "vm/runtime/threads/stack.h"

namespace peep::vm {

// Frames that will not run for a while, in little room and in a form that the collector need not walk.
//
// Threads that wait tend to do so at the same few places. Stacks whose frames all stand at the same places share one
// whole copy, and each keeps only its references and the words in which it differs from that.
class PackedStack {
 public:
  struct Pattern;

  PackedStack() = default;
  // For the result of Stack::take_above.
  explicit PackedStack(const Stack& stack);
  PackedStack(PackedStack&& other) noexcept { *this = std::move(other); }
  PackedStack& operator=(PackedStack&& other) noexcept;
  ~PackedStack();

  explicit operator bool() const { return pattern_ != nullptr; }
  Stack unpack() const;

  // What its frames hold, with no nulls and few repeats, since each costs the collector far more than it does here.
  std::span<Ref> references() const;
  // The same, one for each live register: innermost frame first, in the order of for_each_root_of.
  std::vector<Ref> locals() const;
  // Those of its calls, each once.
  std::span<Class* const> classes() const;
  // The same for two stacks just if they stand at the same places in the same translations.
  const Pattern* pattern() const { return pattern_; }
  // Without its share of the pattern.
  size_t bytes() const;

 private:
  std::span<const uint32_t> mask() const;
  // Those of the stack, good until the next call.
  const std::vector<uint32_t>& restore() const;

  Pattern* pattern_ = nullptr;
  std::unique_ptr<uint32_t[]> words_;  // a count, the references, a bit for each word that differs, and those words
};

}  // namespace peep::vm
