// Only a frame points into a method's code: a call goes through Method::entry, and an inlined copy is part of its
// caller's code. A frame of any of a method's translations keeps them all, since they are freed as one chain.
#include "vm/instruments/heap/mm/swap_out.h"

#include <fmt/core.h>

#include <unordered_set>

#include "stats/control/memory_command.h"
#include "stats/plumbing/numbers.h"
#include "vm/instruments/heap/census/class_choice.h"
#include "vm/instruments/heap/mm/code_ages.h"
#include "vm/instruments/heap/mm/footprint.h"
#include "vm/instruments/heap/walk/unmounted.h"
#include "vm/runtime/threads/frames.h"

namespace peep::vm {
namespace {

using stats::counted;

class Swapper {
 public:
  Swapper() {
    const auto keep = [&](const Stack& stack) {
      for (Frame frame = stack.top(); frame.fp != nullptr; frame = frame.caller()) running_.insert(frame.method());
    };
    for (const Thread* thread : live_threads()) keep(thread->stack);
    for_each_unmounted_stack([&](const Stack& stack, size_t /*count*/) { keep(stack); });
  }

  // Returns whether anything went.
  bool drop(Class& cls) {
    const size_t methods_before = methods_;
    for (Method& method : cls.methods) {
      if (method.code() == nullptr) continue;
      if (running_.contains(&method)) {
        ++kept_;
        continue;
      }
      ++methods_;
      bytes_ += code_bytes(*method.body);
      method.body->discard_code();
    }
    if (methods_ == methods_before) return false;
    note_code_dropped(cls);
    dropped_.push_back(&cls);
    return true;
  }

  void report(Answer& answer) const {
    const std::string only = dropped_.size() == 1 ? dropped_.front()->java_name() : "";
    answer.say(
        fmt::format("Dropped {} bytes of code from {} of {}; kept {} in use.", bytes_, counted(methods_, "method"),
                    only.empty() ? counted(dropped_.size(), "class") : only, counted(kept_, "method")),
        {{"bytes", bytes_},
         {"methods", methods_},
         {"kept_methods", kept_},
         {"classes", dropped_.size()},
         {"class", Cell::optional(only)}});
  }

 private:
  std::unordered_set<const Method*> running_;
  std::vector<Class*> dropped_;
  size_t bytes_ = 0;
  size_t methods_ = 0;
  size_t kept_ = 0;
};

}  // namespace

void swap_out(const std::string& target, Answer& answer) {
  Swapper swapper;
  const std::vector<CodeAge> ages = code_ages();  // also takes the last look at the counts that are about to go
  if (target == stats::MemoryCommand::kAll || target == stats::MemoryCommand::kColdest) {
    for (const CodeAge& age : ages) {
      if (swapper.drop(*age.cls) && target == stats::MemoryCommand::kColdest) break;
    }
  } else {
    for (Class* cls : choose_classes(target)) swapper.drop(*cls);
  }
  swapper.report(answer);
}

}  // namespace peep::vm
