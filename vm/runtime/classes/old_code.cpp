#include "vm/runtime/classes/old_code.h"

#include <unordered_set>

#include "vm/runtime/classes/class.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/threads/continuation.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

std::unordered_set<Class*>& classes_with_old_code() {
  static auto& classes = *new std::unordered_set<Class*>;
  return classes;
}

// A version is in use by the calls that are under way, inlined or not, so its constants live just as long in either
// case.
struct CodeInUse {
  CodeInUse() {
    for (const Thread* thread : live_threads()) add(thread->stack);
    for_each_unmounted_stack([&](const Stack& stack, size_t /*count*/) { add(stack); });
  }

  void add(const Stack& stack) {
    for (Frame frame = stack.top(); frame.fp != nullptr; frame = frame.caller()) {
      const Code* code = frame.code();
      if (code == nullptr) continue;
      translations.insert(code);
      has_stale_code |= code->is_stale;
      for (unsigned scope = frame.site(*code).scope;; scope = code->scopes[scope].caller) {
        versions.insert(&code->scopes[scope].body->version);
        if (scope == 0) break;
      }
    }
  }

  std::unordered_set<const Code*> translations;
  std::unordered_set<const ClassVersion*> versions;
  bool has_stale_code = false;
};

void empty_version(ClassVersion& version) {
  for (Body& body : version.bodies) {
    Body** link = &body.method.old_bodies;
    while (*link != &body) link = &(*link)->older;
    *link = body.older;
    body.discard_code();
  }
  version.bodies.clear();
  version.resolved = std::vector<void*>();
  version.resolution_errors.clear();
  version.linked_calls.clear();
  version.constants.clear();
}

// Returns whether nothing is left.
bool discard_old_code_of(Class& cls, const CodeInUse& in_use) {
  bool is_all_gone = true;
  const ClassVersion* first = &cls.first_version();
  std::erase_if(cls.old_versions, [&](const std::shared_ptr<ClassVersion>& version) {
    const bool is_needed = in_use.versions.contains(version.get()) || version.use_count() > 1;
    is_all_gone &= !is_needed;
    if (!is_needed) empty_version(*version);
    return !is_needed && version.get() != first;
  });
  cls.for_each_body([&](Body& body) {
    if (body.retired_code() == nullptr) return;
    body.discard_retired([&](const Code& code) { return in_use.translations.contains(&code); });
    is_all_gone &= body.retired_code() == nullptr;
  });
  return is_all_gone;
}

}  // namespace

void note_old_code_of(Class& cls) { classes_with_old_code().insert(&cls); }
void forget_old_code_of(Class& cls) { classes_with_old_code().erase(&cls); }

void discard_old_code() {
  if (classes_with_old_code().empty()) return;
  const CodeInUse in_use;
  engine::may_run_stale_code = in_use.has_stale_code;
  std::erase_if(classes_with_old_code(), [&](Class* cls) { return discard_old_code_of(*cls, in_use); });
}

}  // namespace peep::vm
