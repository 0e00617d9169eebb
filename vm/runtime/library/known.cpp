#include "vm/runtime/library/known.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

constinit const Known* last_known = nullptr;

[[noreturn]] void refuse_jdk(std::string_view fault) {
  fatal(fmt::format("{}, which Peep does not expect of OpenJDK {}", fault, library::feature_release()));
}

template <class Member>
Member& find_declared(const Expectation& expectation, std::vector<Member>& members) {
  const auto found = std::ranges::find_if(members, [&](const Member& member) { return expectation.selects(member); });
  require_as_expected(expectation, found != members.end() ? &*found : nullptr);
  return *found;
}

}  // namespace

void require_as_expected(const Expectation& expectation, const MemberInfo* member) {
  if (member == nullptr) refuse_jdk("this JDK lacks " + expectation.text());
  if (const std::string_view mismatch = expectation.mismatch(*member); !mismatch.empty()) {
    refuse_jdk(fmt::format("in this JDK, {} {}: {}", expectation.text(), mismatch, member->descriptor));
  }
}

Known::Known(Kind what, ClassName owner_name, std::string_view member_name, std::string_view type)
    : Expectation{what, owner_name.text, member_name, type, nullptr, owner_name.file}, next_(last_known) {
  last_known = this;
}

std::vector<Expectation> Known::all() {
  std::vector<Expectation> expectations;
  for (const Known* known = last_known; known != nullptr; known = known->next_) expectations.push_back(*known);
  return expectations;
}

Class& Known::find_owner() const {
  Class* cls = find_boot_class_quietly(owner);
  if (cls == nullptr) refuse_jdk("this JDK lacks " + dotted(owner));
  return *cls;
}

Field& Known::find_field() const { return find_declared(*this, find_owner().fields); }

Method& Known::find_method() const { return find_declared(*this, find_owner().methods); }

uint32_t Known::find_offset() const { return find_field().offset; }

std::byte* Known::find_static_address() const { return find_field().static_address(); }

Class* KnownClass::if_present() const { return find_boot_class_quietly(owner); }

Class* KnownClass::if_loaded() const { return boot_loader().loaded(owner); }

bool KnownClass::is(const Class& cls) const { return cls.name == owner && cls.loader->is_boot(); }

}  // namespace peep::vm
