#include "interp/verify/verifier.h"

#include "interp/verify/inference.h"
#include "interp/verify/stack_map.h"
#include "interp/verify/type_checking.h"

namespace peep::vm::verifier {

std::map<size_t, FlowNotes> verify_methods(const ClassFile& file, std::span<const MemberInfo> methods,
                                           Hierarchy& hierarchy) {
  const auto verify_by = [&](Algorithm algorithm) {
    std::map<size_t, FlowNotes> notes;
    for (const MemberInfo& method : methods) {
      const std::optional<Bytes> code = method.attributes.find(file.pool, "Code");
      if (!code) continue;
      Subject subject(file, method, *code, hierarchy, algorithm);
      subject.scan();
      algorithm == Algorithm::inference ? infer_types(subject) : check_types(subject);
      if (!subject.notes.empty()) notes[&method - methods.data()] = std::move(subject.notes);
    }
    return notes;
  };

  // In the version that introduced stack maps, a class that fails by them gets a second chance by inference.
  const bool is_forgiven = hierarchy.forgives_stack_maps();
  if (file.major_version > kJava6 && !is_forgiven) return verify_by(Algorithm::type_checking);
  if (file.major_version >= kJava6) {
    try {
      return verify_by(Algorithm::type_checking);
    } catch (const UnreadableStackMap&) {
      if (!is_forgiven) throw;
    } catch (const FormatError&) {
      // Inference can load classes and so switch threads, which must not happen inside a catch block.
    }
  }
  return verify_by(Algorithm::inference);
}

}  // namespace peep::vm::verifier
