// What late updates have added, such as 21.0.13 and 25.0.5. tests/jdk/ lets a JDK be without what a file of this name
// declares.
#include "vm/jdk/common/natives/unsupported.h"
#include "vm/runtime/calls/builtin.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

Object* referent_of(Object* reference) { return reference->get(reference_referent); }

constexpr BuiltinMethod kReferenceMethods[] = {builtin<referent_of>("get0")};
const BuiltinClass reference_builtins("java/lang/ref/Reference", kReferenceMethods);

}  // namespace

// Its method is a builtin.
PEEP_UNSUPPORTED(JVM_ReferenceGet)

// Peep never records an AOT cache.
PEEP_EXPORT jboolean JVM_AOTEndRecording() { return JNI_FALSE; }

}  // namespace peep::vm
