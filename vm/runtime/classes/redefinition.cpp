#include "vm/runtime/classes/redefinition.h"

#include <algorithm>
#include <utility>

#include "vm/classfile/same_code.h"
#include "vm/runtime/classes/copies.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/old_code.h"
#include "vm/runtime/classes/registry.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/log.h"

namespace peep::vm {
namespace {

// Nothing records which call sites do such a method's work themselves, so all are looked at.
void stop_using_intrinsics(std::span<const Method* const> methods) {
  const auto revise = [&](Body& body) {
    if (body.code() != nullptr && body.code()->blueprint != nullptr) drop_optimized_code(body);
    body.for_each_code([&](Code& code) {
      if (!code.is_stale) engine::unquicken_calls(code, methods);
    });
  };
  for_each_class([&](const Class& cls) { cls.for_each_body(revise); });
}

bool is_done_at_call_site(const Method& method) {
  return !method.is_rewritten && (method.is_objects_constructor() || library::intrinsic(method) != nullptr);
}

void replace_version(const std::shared_ptr<ClassVersion>& next, std::vector<const Method*>& no_longer_intrinsic) {
  Class& cls = next->owner;
  ClassVersion& old = *cls.version;
  std::ranges::for_each(old.bodies, drop_copies_of);

  const std::vector<MemberInfo> methods = std::exchange(next->file.methods, {});
  old.file.methods.assign(cls.methods.begin(), cls.methods.end());
  for (Method& method : cls.methods) {
    const MemberInfo& info = methods[method.index()];
    if (cls.loader->is_boot() && !has_same_code(old.pool(), method, next->pool(), info)) {
      if (is_done_at_call_site(method)) no_longer_intrinsic.push_back(&method);
      method.is_rewritten = true;
    }
    if (method.body != nullptr) method.body->older = std::exchange(method.old_bodies, method.body);
    method.body = nullptr;
    method.reset_entry();
    method.adopt(info);
  }
  // Those that are native are copies of a signature polymorphic method.
  for (auto& [descriptor, made] : cls.made_methods) {
    if (made.is(acc::kNative)) made.attributes = cls.declared_method(made.name)->attributes;
  }
  const std::vector<MemberInfo> fields = std::exchange(next->file.fields, {});
  old.file.fields.assign(cls.fields.begin(), cls.fields.end());
  for (size_t i = 0; i < fields.size(); ++i) cls.fields[i].attributes = fields[i].attributes;

  next->number = old.number + 1;
  cls.old_versions.push_back(std::exchange(cls.version, next));
  note_old_code_of(cls);
  PEEP_LOG(class_, "redefined {}", cls.java_name());
  events::class_redefined(cls);
}

}  // namespace

void install_versions(std::span<const std::shared_ptr<ClassVersion>> versions) {
  const NoAllocation no_allocation;
  std::vector<const Method*> no_longer_intrinsic;
  std::vector<const Class*> classes;
  for (const auto& version : versions) {
    replace_version(version, no_longer_intrinsic);
    classes.push_back(&version->owner);
  }
  for (const Class* cls : with_subtypes(classes)) library::forget_reflection(*cls);
  if (!no_longer_intrinsic.empty()) stop_using_intrinsics(no_longer_intrinsic);
  discard_old_code();
}

}  // namespace peep::vm
