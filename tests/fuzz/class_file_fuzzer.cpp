#include "tests/vm/lazy_reads.h"
#include "vm/classfile/format_check.h"

// A FormatError from the later reads escapes, and so counts as a crash.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace peep::vm;
  ClassFile file;
  try {
    file = ClassFile({data, data + size});
    check_format(file, Strictness::lenient);
  } catch (const FormatError&) {
    return 0;
  }
  testing::read_as_the_vm_does(file);
  try {
    check_format(file, Strictness::strict);
  } catch (const FormatError&) {
    return 0;
  }
  return 0;
}
