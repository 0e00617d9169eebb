// Giving loaded classes new class files. A class keeps its identity, its members and its statics. Frames finish the
// bodies that they have begun, and every call that begins later runs the new one.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

enum class Refusal : uint8_t {
  none,
  // Faults of the new file.
  unsupported_version,
  bad_format,
  wrong_name,
  circularity,
  fails_verification,
  // What may not change.
  hierarchy,
  class_modifiers,
  nest_record_or_seal,
  fields,
  method_added,
  method_deleted,
  method_modifiers,
  // Faults of neither.
  missing_class,  // which linking the old version needs
  unlinkable_class,
  out_of_memory,
};

struct NewVersion {
  Refusal refusal = Refusal::none;
  std::shared_ptr<ClassVersion> version{};  // null if refused
};

bool can_be_redefined(const Class& cls);

// Checks and verifies the file, which can run Java code, and changes nothing. A VerifyError's message goes to standard
// error, and any other's to the log.
NewVersion prepare_version(Class& cls, std::vector<uint8_t> bytes);

// All at once: no other thread runs meanwhile.
void install_versions(std::span<const std::shared_ptr<ClassVersion>> versions);

}  // namespace peep::vm
