// One register instruction as text, from its declaration alone. docs/translator.md explains the notation.
#pragma once

#include <string>

#include "interp/instructions/list.h"
#include "interp/listing/outline.h"

namespace peep::vm {

// As the instruction stands now: "get_field.bits32 r2 = r0, x@8". Every method that the code inlines must be loaded.
std::string instruction_text(const Code& code, const Outline& outline, const Outline::Entry& entry);

// The instruction's name, and its variant where the operands do not show that.
std::string mnemonic(Form form);

}  // namespace peep::vm
