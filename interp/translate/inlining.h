// Which methods optimised code copies into a call's place, and how it makes sure of them.
#pragma once

#include <span>
#include <vector>

#include "vm/classfile/bytecode.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {

class CallRecord;

// For one flow graph, whose scopes so far each function is given.
class Inlining {
 public:
  // For the call at this bci of a scope, in the order of their guards. Each must still be admitted in its turn.
  std::vector<Code::Scope> callees(std::span<const Code::Scope> scopes, uint8_t scope, uint16_t bci,
                                   const Bytecode& call) const;
  bool admit(std::span<const Code::Scope> scopes, const Code::Scope& callee);

  // Whether the record of a call in this scope has targets that would be inlined there.
  static bool would_use_record(std::span<const Code::Scope> scopes, uint8_t scope, const CallRecord& record);

 private:
  size_t plain_bytes_ = 0, marked_bytes_ = 0;
};

}  // namespace peep::vm
