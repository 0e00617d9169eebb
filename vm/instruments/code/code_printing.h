// --print-code: lists the chosen methods on standard error, each time that they are translated.
#pragma once

namespace peep::vm {

// Does nothing without the option. It must come before any instrument that adds instructions: see record_outline.
void print_chosen_code();

}  // namespace peep::vm
