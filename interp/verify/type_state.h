#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "interp/verify/value_type.h"

namespace peep::vm::verifier {

// The types in a frame at one point of a method.
struct TypeState {
  std::vector<ValueType> locals;  // any beyond these are top
  std::vector<ValueType> stack;
  bool is_this_uninitialized = false;

  const ValueType& local(size_t index) const { return index < locals.size() ? locals[index] : kTop; }

  // Overwriting half of a long or double destroys the other half.
  void store(size_t index, const ValueType& type) {
    const size_t end = index + (type.is_wide() ? 2 : 1);
    if (locals.size() < end) locals.resize(end);
    if (locals[index].is(Kind::upper_half)) locals[index - 1] = kTop;
    if (locals[end - 1].is_wide()) locals[end] = kTop;
    locals[index] = type;
    if (type.is_wide()) locals[index + 1] = kUpperHalf;
  }

  void replace(const ValueType& from, const ValueType& to) {
    std::replace(locals.begin(), locals.end(), from, to);
    std::replace(stack.begin(), stack.end(), from, to);
  }
};

inline void append(std::vector<ValueType>& words, const ValueType& type) {
  words.push_back(type);
  if (type.is_wide()) words.push_back(kUpperHalf);
}

}  // namespace peep::vm::verifier
