#pragma once

#include <cstdint>
#include <memory>
#include <span>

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
  // Of the stack that it unpacks to.
  size_t capacity() const;

  // In the order of the frames, innermost first, and within each in that of for_each_root_of.
  std::span<Ref> references() const;
  // Those of its calls, each once.
  std::span<Class* const> classes() const;
  // The same for two stacks just if they stand at the same places in the same translations.
  const Pattern* pattern() const { return pattern_; }
  // Without its share of the pattern.
  size_t bytes() const;

 private:
  Pattern* pattern_ = nullptr;
  std::unique_ptr<uint32_t[]> words_;  // the references, a bit for each word that differs, and then those words
};

}  // namespace peep::vm
