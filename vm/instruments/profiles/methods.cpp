#include "vm/instruments/profiles/methods.h"

#include <fmt/core.h>

#include <algorithm>

#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/lines.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/instruments/profiles/profiling.h"
#include "vm/jdk/common/agent_support.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/origin.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

struct MethodRecords {
  MethodRecords() {
    for (const char* name : {"...", "(generated code)", "(collector)", "(started threads)"}) by_name[name].name = name;
  }

  // A class that is loaded again and again has one set of records.
  Numbering<std::string, MethodRecord, std::hash<std::string>> by_name;
  Numbering<uint32_t, MethodId> by_selector;
};

struct NoValue {};
using Names = Numbering<std::string, NoValue, std::hash<std::string>>;

}  // namespace

MethodId method_id(const Method& method) {
  if (method.is_hidden()) return kGeneratedCode;
  auto& records = lasting<MethodRecords>();
  MethodId& known = records.by_selector[method.selector];
  if (known > kStartedThreads) return known;

  const Class& owner = *method.owner;
  const uint32_t number = records.by_name.number_of(
      fmt::format("{};{};{};{}", owner.name, method.name, method.descriptor, owner.origin->name));
  MethodRecord& record = records.by_name.at(number).value;
  const uint32_t other_copies = record.loaded_copies;
  record = {owner.java_name(), std::string(method.name), std::string(method.descriptor),
            std::string(owner.source_file()), owner.origin};
  record.loaded_copies = other_copies + 1;
  const bool is_scaffolding =
      profiling.is_scaffolding != nullptr && profiling.is_scaffolding(owner.name, *owner.origin);
  record.is_in_focus = !is_scaffolding && is_in_focus(record.owner, *owner.origin);
  record.is_linkage = is_scaffolding || library::is_linkage(method);
  record.runs_agent = agent_support::runs_agent(method);
  return known = static_cast<MethodId>(number);
}

const MethodRecord& method_record(MethodId id) { return lasting<MethodRecords>().by_name.at(id).value; }

void review_focus_of_methods() {
  for (auto& [name, record] : lasting<MethodRecords>().by_name) {
    record.is_in_focus = record.origin != nullptr && is_in_focus(record.owner, *record.origin);
  }
}

void forget_methods_of(const Class& cls) {
  forget_lines_of(cls);
  auto& records = lasting<MethodRecords>();
  const auto forget = [&](const Method& method) {
    if (!records.by_selector.contains(method.selector)) return;
    --records.by_name.at(records.by_selector[method.selector]).value.loaded_copies;
  };
  std::ranges::for_each(cls.methods, forget);
  for (const auto& [descriptor, method] : cls.made_methods) forget(method);
}

std::string stable_name(const Class& cls) {
  if (cls.is_array()) return stable_name(*cls.component) + "[]";
  std::string name = cls.java_name();
  if (!cls.is_hidden) return name;
  constexpr std::string_view kLambda = "$$Lambda";
  const size_t lambda = name.rfind(kLambda);
  name.resize(lambda != std::string::npos ? lambda + kLambda.size() : name.rfind('/'));
  return name;
}

NameId name_id(const std::string& name) { return lasting<Names>().number_of(name); }

const std::string& name_text(NameId id) { return lasting<Names>().at(id).key; }

}  // namespace peep::vm
