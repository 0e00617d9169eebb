#include "vm/runtime/classes/copies.h"

#include <algorithm>
#include <utility>

#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/old_code.h"
#include "vm/runtime/engine.h"

namespace peep::vm {
namespace {

template <class IsWrong>
void drop_copies_if(const Body& body, IsWrong is_wrong) {
  const auto is_wrong_copy = [&](const Code::Scope& scope) { return scope.body == &body && is_wrong(scope); };
  for (Body* inliner : body.inliners()) {
    Code* code = inliner->code();
    while (code != nullptr && std::ranges::none_of(code->inlined_scopes(), is_wrong_copy)) code = code->previous.get();
    if (code != nullptr) drop_optimized_code(*inliner);
  }
}

}  // namespace

void drop_optimized_code(Body& body) {
  for (Code* code = body.code(); code != nullptr; code = code->previous.get()) {
    if (code->blueprint != nullptr) engine::make_stale(*code);
  }
  body.retire_code();
  note_old_code_of(body.version.owner);
}

void drop_copies_of(const Body& body) {
  drop_copies_if(body, [](const Code::Scope& /*copy*/) { return true; });
}

void note_overrides(const Class& cls) {
  if (cls.is_interface()) return;
  for (const Method& method : cls.methods) {
    // Any further up were noted when this one's class was defined.
    Method* inherited = inherited_namesake(*method.owner, method);
    if (inherited == nullptr || std::exchange(inherited->is_overridden, true) || inherited->body == nullptr) continue;
    drop_copies_if(*inherited->body, [](const Code::Scope& copy) { return copy.dispatch == Dispatch::unoverridden; });
  }
}

}  // namespace peep::vm
