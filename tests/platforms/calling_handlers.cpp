// Handlers for tail-calls-can-fail.sh: one that is sound, and two that break the rules of dispatch.h.
#include "interp/handlers/dispatch.h"

namespace peep::vm {

Thread* current_thread;
Allowance allowance;

void look_at(const int* local);

struct Jumps {
  PEEP_OPERATION(pc, fp, carried) { Next::go(after(pc), fp, carried); }
};

struct LendsLocal {
  PEEP_OPERATION(pc, fp, carried) {
    const int local = pc->c;
    look_at(&local);
    Next::go(after(pc), fp, carried);
  }
};

Instruction* find_next(Instruction* pc);

struct WorksAfterDetour {
  PEEP_OPERATION(pc, fp, carried) {
    detour<find_next>(pc, fp, carried);
    look_at(nullptr);
  }
};

template void handle<Jumps>(Instruction*, Slot*, Carried);
template void handle<LendsLocal>(Instruction*, Slot*, Carried);
template void handle<WorksAfterDetour>(Instruction*, Slot*, Carried);

}  // namespace peep::vm
