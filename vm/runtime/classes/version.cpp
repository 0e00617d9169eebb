#include "vm/runtime/classes/version.h"

#include <algorithm>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"

namespace peep::vm {

Body::Body(Method& method, ClassVersion& version)
    : method(method), version(version), attribute_(method.attributes.find(version.pool(), "Code").value()) {}

// A class can be unloaded before or after those that have inlined its methods.
Body::~Body() {
  withdraw_from_callees();
  for (const Body* inliner : inliners()) {
    inliner->for_each_inlined_scope([&](Code::Scope& scope) {
      if (scope.body == this) scope.body = nullptr;
    });
  }
}

const FlowNotes* Body::flow_notes() const {
  const auto found = version.flow_notes.find(method.index());
  return found != version.flow_notes.end() ? &found->second : nullptr;
}

void Body::install(std::unique_ptr<Code> code) {
  for (const Code::Scope& scope : code->inlined_scopes()) {
    auto& inliners = scope.body->inliners_;
    if (inliners == nullptr) inliners = std::make_unique<std::unordered_set<Body*>>();
    inliners->insert(this);
  }
  code->previous = std::move(code_);
  code_ = std::move(code);
  method.entry = code_->at(0);
  method.frame_slots = code_->frame_slots;
}

void Body::discard_code() {
  withdraw_from_callees();
  for (; code_ != nullptr; code_ = std::move(code_->previous)) events::code_discarded(*code_);
  method.entry = engine::first_call_entry();
  method.frame_slots = method.argument_count;
}

template <class Visit>
void Body::for_each_inlined_scope(Visit visit) const {
  for (Code* code = code_.get(); code != nullptr; code = code->previous.get()) {
    std::ranges::for_each(code->inlined_scopes(), visit);
  }
}

std::vector<Body*> Body::inliners() const {
  if (inliners_ == nullptr) return {};
  return {inliners_->begin(), inliners_->end()};
}

void Body::withdraw_from_callees() {
  for_each_inlined_scope([&](const Code::Scope& scope) {
    if (scope.body != nullptr) scope.body->inliners_->erase(this);
  });
}

}  // namespace peep::vm
