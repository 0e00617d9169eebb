// Instructions at the two ends of each of the subject's methods: see own_time.h.
#include "interp/handlers/dispatch.h"
#include "interp/translate/translation.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/instruments/suite/own_time.h"
#include "vm/runtime/events.h"

namespace peep::vm::suite {
namespace {

struct EnterSubject {
  PEEP_OPERATION(pc, fp, carried) {
    if (is_runner_outside) [[unlikely]]
      return detour<run_then_go_on<enter_subject>>(pc, fp, carried);
    Next::go(after(pc), fp, carried);
  }
};

struct LeaveSubject {
  PEEP_OPERATION(pc, fp, carried) {
    if (current_thread->stack.index_of(fp) == outermost_frame) [[unlikely]]
      return detour<run_then_go_on<leave_subject>>(pc, fp, carried);
    Next::go(after(pc), fp, carried);
  }
};

constexpr Extension kEnterSubject{declare<Instruction>("enter_subject", {}), handle<EnterSubject>};
constexpr Extension kLeaveSubject{declare<Instruction>("leave_subject", {}), handle<LeaveSubject>};

class SubjectProber final : public Prober {
 public:
  explicit SubjectProber(Assembler& code) : code_(code) {}

  void at_entry() override { code_.emit_aside(kEnterSubject); }
  void before_return(uint16_t /*result*/) override { code_.emit_aside(kLeaveSubject); }

 private:
  Assembler& code_;
};

}  // namespace

void probe_subject() {
  events::translating.listen([](Translation& translation) {
    if (is_subject(*translation.method().owner))
      translation.add(std::make_unique<SubjectProber>(translation.assembler()));
  });
}

}  // namespace peep::vm::suite
