#include "interp/translate/inlining.h"

#include "interp/translate/call_record.h"
#include "interp/translate/history.h"
#include "interp/translate/quickening.h"
#include "interp/translate/survey.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

// Of one callee's bytecode, and of all that a translation inlines.
struct ByteLimits {
  size_t each, total;
};
constexpr ByteLimits kPlainLimits{100, 1500};
// For those that the library marks for inlining, as it does the parts of a method handle. They add no depth.
constexpr ByteLimits kMarkedLimits{256, 4000};
constexpr unsigned kMaxDepth = 7;

// A guard that fails costs about half of what one that holds saves.
constexpr size_t kMostGuards = 3;
constexpr unsigned kLeastSamplesEach = CallRecord::kSamples / 8, kLeastSamplesInAll = CallRecord::kSamples * 3 / 4;

bool is_shallow(std::span<const Code::Scope> scopes, uint8_t scope, const Method& callee) {
  unsigned depth = 0;
  unsigned recursions = 0;
  for (;; scope = scopes[scope].caller) {
    const Method& caller = scopes[scope].body->method;
    if (!caller.is_marked_for_inlining()) ++depth;
    if (&caller == &callee) ++recursions;
    if (scope == 0) return depth <= kMaxDepth && recursions < 2;
  }
}

bool may_inline(std::span<const Code::Scope> scopes, uint8_t scope, const Method& callee) {
  if (callee.code() == nullptr || callee.is(acc::kSynchronized) || callee.is_objects_constructor()) return false;
  const bool is_marked = callee.is_marked_for_inlining();
  if (callee.code_attribute().bytecode.size() > (is_marked ? kMarkedLimits : kPlainLimits).each) return false;
  if (!is_marked && !is_shallow(scopes, scope, callee)) return false;
  bool is_allowed = true;
  events::inlining(callee, is_allowed);
  return is_allowed && !library::must_keep_frame(callee) && !library::is_linkage(callee) &&
         Survey::is_straight(*callee.body);
}

std::vector<Code::Scope> recorded_callees(std::span<const Code::Scope> scopes, const CallRecord& record,
                                          Code::Scope call) {
  if (!record.is_complete()) return {};
  std::vector<Code::Scope> callees;
  unsigned samples = 0;
  for (const CallRecord::Target& target : record.targets()) {
    if (target.samples < kLeastSamplesEach || callees.size() == kMostGuards) break;
    if (!may_inline(scopes, call.caller, *target.method)) continue;
    call.body = target.method->body;
    call.guarded_class = target.receiver_class;
    callees.push_back(call);
    samples += target.samples;
  }
  if (samples < kLeastSamplesInAll) callees.clear();
  return callees;
}

// What an invokevirtual runs for as long as no class overrides it; or null.
Method* sole_target(ClassVersion& from, const Bytecode& call) {
  Method* resolved = call.opcode == Opcode::invokevirtual ? try_resolve_method(from, call.operand) : nullptr;
  const bool is_sole = resolved != nullptr && !resolved->is_overridden && !resolved->owner->is_interface();
  return is_sole ? resolved : nullptr;
}

}  // namespace

std::vector<Code::Scope> Inlining::callees(std::span<const Code::Scope> scopes, uint8_t scope, uint16_t bci,
                                           const Bytecode& call) const {
  const Body& caller = *scopes[scope].body;
  const auto only = [&](Method* callee, Dispatch dispatch, uint32_t guarded_class = 0) {
    std::vector<Code::Scope> one;
    if (callee != nullptr && may_inline(scopes, scope, *callee)) {
      one.push_back({callee->body, scope, dispatch, bci, guarded_class});
    }
    return one;
  };
  if (has_adapter(caller.version, call.opcode, call.operand)) {
    const bool is_call_site = call.opcode == Opcode::invokedynamic;
    return only(find_linked_call(caller, is_call_site, bci, call.operand).adapter, Dispatch::adapter);
  }
  if (needs_receiver_test(caller.version, call.opcode, call.operand)) return {};

  const CallProfile profile = profile_of_call(caller, bci);
  if (!profile.kind) return {};
  if (profile.kind == CallKind::static_ || profile.kind == CallKind::direct)
    return only(profile.target, Dispatch::fixed);
  if (profile.kind != CallKind::linker) {
    if (Method* sole = sole_target(caller.version, call)) return only(sole, Dispatch::unoverridden);
  }
  if (const CallRecord* record = CallRecords::find(scopes, scope, bci); record != nullptr && record->has_begun()) {
    const Dispatch dispatch =
        profile.kind == CallKind::linker ? dispatch_of_linker(*profile.target) : Dispatch::receiver;
    return recorded_callees(scopes, *record, {nullptr, scope, dispatch, bci});
  }
  if (profile.kind != CallKind::monomorphic) return {};
  return only(profile.target, Dispatch::receiver, profile.receiver_class);
}

bool Inlining::admit(std::span<const Code::Scope> scopes, const Code::Scope& callee) {
  const bool is_marked = callee.body->method.is_marked_for_inlining();
  size_t& bytes = is_marked ? marked_bytes_ : plain_bytes_;
  if (scopes.size() == UINT8_MAX || bytes >= (is_marked ? kMarkedLimits : kPlainLimits).total) return false;
  bytes += callee.body->code_attribute().bytecode.size();
  return true;
}

bool Inlining::would_use_record(std::span<const Code::Scope> scopes, uint8_t scope, const CallRecord& record) {
  return !recorded_callees(scopes, record, {nullptr, scope}).empty();
}

}  // namespace peep::vm
