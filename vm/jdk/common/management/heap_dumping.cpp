#include "vm/jdk/common/management/heap_dumping.h"

#include "stats/plumbing/utf8.h"
#include "vm/host/jni/table.h"
#include "vm/jdk/common/management/management.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/heap/strings.h"

namespace peep::vm {
namespace {

const KnownThrowable kInputOutputError{"java/io/IOException"};

// In standard UTF-8.
std::string file_name_in(Object* string) {
  const std::string modified = string_text(string);
  std::string name;
  for (std::string_view rest = modified; !rest.empty();) {
    const char32_t character = stats::take_character(rest).value_or(0);
    if (character == 0) raise(kInputOutputError, "Invalid file path");
    stats::append_utf8(name, character);
  }
  return name;
}

void dump_heap(jstring file, jboolean live_only) {
  const std::string path = file_name_in(non_null(from_jni(file)));
  if (live_only != 0) collect_for_heap_dump();
  std::optional<std::string> problem;
  program_wants_heap_dump(path, problem);
  if (!problem) raise(errors::kUnsupportedOperation, "this build of Peep has no heap dumps");
  if (!problem->empty()) raise(kInputOutputError, *problem);
}

}  // namespace

void collect_for_heap_dump() { collect(gc::Collection::full, "Heap Dump Initiated GC"); }

void add_heap_dumping(ManagementTable& table) { fill<dump_heap>(table.dump_heap); }

}  // namespace peep::vm
