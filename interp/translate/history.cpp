#include "interp/translate/history.h"

#include <algorithm>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

// The method's own instruction at this bci whose site matches, or null.
template <class Matches>
Instruction* find_instruction(Code& code, unsigned bci, Matches matches) {
  for (size_t tried = 0; tried < code.sites.size(); ++tried) {
    const Code::Site& site = code.sites[code.last_site_found];
    if (site.bci == bci && site.scope == 0 && matches(site.operation)) return code.at(site.offset);
    if (++code.last_site_found == code.sites.size()) code.last_site_found = 0;
  }
  return nullptr;
}

Code* first_translation(Code* code) {
  while (code != nullptr && code->previous != nullptr) code = code->previous.get();
  return code;
}

// Oldest first: beside an inlined call, a later translation's own call sees only the odd receivers.
CallProfile profile_in(Code* code, unsigned bci) {
  if (code == nullptr) return {};
  if (const CallProfile older = profile_in(code->previous.get(), bci); older.kind) return older;
  Instruction* found = find_instruction(*code, bci, [](Opcode operation) {
    return is_between(operation, Opcode::invokevirtual, Opcode::invokeinterface);
  });
  if (found == nullptr) return {};
  const auto& call = as<CallInstruction>(found);
  if (is_handler_of(Op::call_megamorphic, call.run)) return {CallKind::megamorphic};
  for (const CallKind kind : {CallKind::static_, CallKind::direct, CallKind::monomorphic, CallKind::linker}) {
    // Once its class has been unloaded, a monomorphic call's target is no longer safe to look at.
    if (kind == CallKind::monomorphic && call.key == 0) continue;
    if (is_handler_of(select::call(kind, 0).op, call.run)) return {kind, call.target, call.key};
  }
  return {};
}

}  // namespace

int32_t warm_up_count() { return options().peep.warm_up; }

CallProfile profile_of_call(const Body& caller, unsigned bci) { return profile_in(caller.code(), bci); }

std::vector<bool> bytecodes_never_run(const Body& body) {
  std::vector<bool> never_run(body.code_attribute().bytecode.size());
  Code* first = first_translation(body.code());
  if (first == nullptr) return never_run;
  const Handler unquickened = Form(Op::unquickened_load).handler();
  for (const Code::Site& site : first->sites) {
    // A type test of null stays as it is.
    const bool is_access = is_between(site.operation, Opcode::getstatic, Opcode::new_) || site.operation == Opcode::ldc;
    if (is_access && first->at(site.offset)->run == unquickened) never_run[site.bci] = true;
  }
  return never_run;
}

bool has_loop_run(const Body& body, unsigned header_bci) {
  const Instruction* header = find_loop_header(*body.code(), header_bci);
  return header == nullptr || !is_handler_of(Op::warm_up, header->run) || header->c != warm_up_count();
}

Instruction* find_loop_header(Code& code, unsigned bci) {
  return find_instruction(code, bci, [](Opcode operation) { return operation == pseudo::kLoopHeader; });
}

uint32_t engine::calls_while_warming(const Method& method) {
  Code* first = first_translation(method.code());
  if (first == nullptr) return 0;
  const Instruction* counter = first->at(first->sites.front().offset);
  if (!is_handler_of(Op::warm_up, counter->run)) return 0;
  // A counter that has been switched off holds more than it started with.
  const int32_t start = warm_up_count();
  return counter->c > start ? start : start - std::max(counter->c, 0);
}

}  // namespace peep::vm
