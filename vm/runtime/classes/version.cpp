#include "vm/runtime/classes/version.h"

#include <algorithm>

#include "vm/runtime/classes/class.h"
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

bool Body::is_current() const { return method.body == this; }

void Body::install(std::unique_ptr<Code> code) {
  code->previous = std::move(code_);
  code_ = std::move(code);
  join_callees();
  if (!is_current()) return;
  method.entry = code_->at(0);
  method.frame_slots = code_->frame_slots;
}

void Body::discard_code() {
  retire_code();
  discard_retired([](const Code& /*code*/) { return false; });
}

Code& Body::add_retired(std::unique_ptr<Code> code) {
  code->previous = std::move(retired_);
  retired_ = std::move(code);
  join_callees();
  return *retired_;
}

void Body::retire_code() {
  std::unique_ptr<Code>* end = &code_;
  while (*end != nullptr) end = &(*end)->previous;
  *end = std::move(retired_);
  retired_ = std::move(code_);
  if (is_current()) method.reset_entry();
}

void Body::discard_retired(const std::function<bool(const Code&)>& is_in_use) {
  withdraw_from_callees();
  for (std::unique_ptr<Code>* link = &retired_; *link != nullptr;) {
    if (is_in_use(**link)) {
      link = &(*link)->previous;
    } else {
      events::code_discarded(**link);
      *link = std::move((*link)->previous);
    }
  }
  join_callees();
}

template <class Visit>
void Body::for_each_inlined_scope(Visit visit) const {
  for_each_code([&](Code& code) { std::ranges::for_each(code.inlined_scopes(), visit); });
}

void Body::join_callees() {
  for_each_inlined_scope([&](const Code::Scope& scope) {
    if (scope.body == nullptr) return;
    auto& inliners = scope.body->inliners_;
    if (inliners == nullptr) inliners = std::make_unique<std::unordered_set<Body*>>();
    inliners->insert(this);
  });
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

std::string_view ClassVersion::source_file() const {
  const std::optional<Bytes> attribute = file.attribute("SourceFile");
  return attribute ? pool().utf8(read_u2(attribute->data())) : std::string_view();
}

// A method that the VM has made is in no file.
const MemberInfo& ClassVersion::info_of(const Method& method) const {
  return method.index() < file.methods.size() ? file.methods[method.index()] : method;
}

int ClassVersion::line_of(const Method& method, unsigned bci) const {
  const MemberInfo& info = info_of(method);
  if (info.is(acc::kNative)) return -2;
  const std::optional<Bytes> code = info.attributes.find(pool(), "Code");
  return code ? line_number(pool(), CodeAttribute(*code), bci) : -1;
}

Ref* ClassVersion::keep(Object* value) {
  Ref* slot = &constants.emplace_front();
  owner.set_root(slot, value);
  return slot;
}

}  // namespace peep::vm
