// Class data sharing. Peep has no archive, and answers as HotSpot does under -Xshare:off.
#include <jni.h>

#include "vm/host/jni/boundary.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm {
namespace {

void refuse() {
  guarded([] { raise(errors::kUnsupportedOperation, "Peep does not support class data sharing"); });
}

}  // namespace

PEEP_EXPORT jboolean JVM_IsCDSDumpingEnabled() { return JNI_FALSE; }
PEEP_EXPORT jboolean JVM_IsDumpingClassList() { return JNI_FALSE; }
PEEP_EXPORT jboolean JVM_IsSharingEnabled() { return JNI_FALSE; }

PEEP_EXPORT jint JVM_GetCDSConfigStatus() { return 0; }
PEEP_EXPORT jboolean JVM_NeedsClassInitBarrierForCDS() { return JNI_FALSE; }

PEEP_EXPORT void JVM_InitializeFromArchive() {}
PEEP_EXPORT void JVM_LogLambdaFormInvoker() {}
PEEP_EXPORT void JVM_RegisterLambdaProxyClassForArchiving() {}
PEEP_EXPORT jclass JVM_LookupLambdaProxyClassFromArchive() { return nullptr; }

PEEP_EXPORT void JVM_DefineArchivedModules() { refuse(); }
PEEP_EXPORT void JVM_DumpClassListToFile() { refuse(); }
PEEP_EXPORT void JVM_DumpDynamicArchive() { refuse(); }

// Meant for archives that come out the same each time, and so the way to fix the order of Set.of and Map.of.
PEEP_EXPORT jlong JVM_GetRandomSeedForDumping() { return collection_salt(); }

}  // namespace peep::vm
