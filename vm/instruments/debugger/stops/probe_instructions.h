// Between the probes' instructions, and probes.cpp.
#pragma once

#include <memory>

#include "interp/translate/prober.h"
#include "vm/instruments/debugger/stops/needs.h"

namespace peep::vm {
class Translation;
}

namespace peep::vm::debugger {

struct Probe {
  enum class Role : uint8_t { entry, first_arrival, arrival };

  Handler run = nullptr;
  uint16_t value = 0, object = 0;  // the registers of a field's access, or of a return
  uint16_t bci = 0;
  uint16_t idle_passes = 0;  // it has a look each time that this wraps around
  uint32_t idle_since = 0;   // the revision in which it was found not to be needed
  Role role = Role::arrival;
};

[[gnu::visibility("hidden")]] inline uint32_t probe_revision = 1;

std::unique_ptr<Prober> new_prober(Translation& translation, Needs needs);
// Takes the place of a method's entry, until its code has been checked.
Instruction* checking_entry();

// These three are for the instructions to call. The first two return the next to run.
Instruction* pass_probe(Instruction* pc);
Instruction* check_entry(Instruction* pc);
void note_probes(const Code& code, Needs probed);

}  // namespace peep::vm::debugger
