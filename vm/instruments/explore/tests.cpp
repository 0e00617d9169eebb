// The natives for exploring one test. Its runner warms JUnit up first, with threads too, so the prologue ends only at
// the test's own first start. JUnit's code has no steps at plain accesses, and the run ends with the test.
#include "vm/instruments/explore/ending.h"
#include "vm/instruments/explore/run.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::explore {
namespace {

Object* vm_folder() { return new_string(file_beside_vm("")); }

void hold_back() {
  if (run == nullptr) return;
  run->is_test = run->is_held = true;
  engine::leaf_call_cost = 1;
}

void begin_test() {
  if (run == nullptr) return;
  run->is_held = false;
  // It may use those that earlier tests of its class have left.
  if (run->has_own_threads) end_prologue();
}

void end_with_failure(Object& failure) {
  if (run != nullptr) fail_test(&failure);
}

void end_with_success() {
  if (run != nullptr) end_program(0);
}

void end_as_skipped(Object& reason) {
  if (run != nullptr && run->has_passed()) run->cause = string_text(&reason);
  end_with_success();
}

constexpr BuiltinMethod kExplorationMethods[] = {builtin<vm_folder>("vmFolder"),    builtin<hold_back>("hold"),
                                                 builtin<begin_test>("begin"),      builtin<end_with_failure>("fail"),
                                                 builtin<end_with_success>("pass"), builtin<end_as_skipped>("skip")};
const BuiltinClass kExploration("peep/internal/Exploration", kExplorationMethods);

}  // namespace
}  // namespace peep::vm::explore
