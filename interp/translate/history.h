// What a method's earlier translations have learnt by running.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "interp/instructions/select.h"

namespace peep::vm {

// How often a method is entered, or one of its loops goes round, before it is optimised.
int32_t warm_up_count();

struct CallProfile {
  std::optional<CallKind> kind{};  // none if the call has never run, or needs no frame
  Method* target = nullptr;        // unless it is megamorphic
  uint32_t receiver_class = 0;     // of a monomorphic call
};
CallProfile profile_of_call(const Body& caller, unsigned bci);

// By bci, those that were still to be quickened when the first translation was last in use.
std::vector<bool> bytecodes_never_run(const Body& body);
bool has_loop_run(const Body& body, unsigned header_bci);

// Where a frame can enter this translation in the middle, or null.
Instruction* find_loop_header(Code& code, unsigned bci);

}  // namespace peep::vm
