#include "interp/verify/verifier.h"
#include "tests/interp/model_hierarchy.h"
#include "vm/classfile/bytecode.h"
#include "vm/classfile/format_check.h"
#include "vm/classfile/null_message.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace peep::vm;
  ClassFile file;
  try {
    file = ClassFile({data, data + size});
    check_format(file);
    testing::ModelHierarchy hierarchy(file.pool.class_name(file.this_class));
    verifier::verify_methods(file, file.methods, hierarchy);
  } catch (const FormatError&) {
    return 0;
  }

  // The analysis behind these messages trusts verified code.
  for (const MemberInfo& method : file.methods) {
    const std::optional<Bytes> contents = method.attributes.find(file.pool, "Code");
    if (!contents) continue;
    const Bytes code = CodeAttribute(*contents).bytecode;
    constexpr uint32_t kExplainedBytes = 32;  // each message analyses the whole method
    for (uint32_t bci = 0; bci < code.size() && bci < kExplainedBytes; bci += decode(code, bci).length) {
      null_message(file.pool, method, bci);
    }
  }
  return 0;
}
