// Functions that only libverify imports. Peep has its own verifier and never loads that library, but a program can,
// and one missing import would fail the whole dlopen.
#include "vm/host/jni/boundary.h"

#define PEEP_UNSUPPORTED(name) \
  PEEP_EXPORT void name() { peep::vm::fatal(#name " is not supported"); }

PEEP_UNSUPPORTED(JVM_FindClassFromClass)
PEEP_UNSUPPORTED(JVM_GetCPClassNameUTF)
PEEP_UNSUPPORTED(JVM_GetCPFieldClassNameUTF)
PEEP_UNSUPPORTED(JVM_GetCPFieldModifiers)
PEEP_UNSUPPORTED(JVM_GetCPFieldSignatureUTF)
PEEP_UNSUPPORTED(JVM_GetCPMethodClassNameUTF)
PEEP_UNSUPPORTED(JVM_GetCPMethodModifiers)
PEEP_UNSUPPORTED(JVM_GetCPMethodNameUTF)
PEEP_UNSUPPORTED(JVM_GetCPMethodSignatureUTF)
PEEP_UNSUPPORTED(JVM_GetClassCPEntriesCount)
PEEP_UNSUPPORTED(JVM_GetClassCPTypes)
PEEP_UNSUPPORTED(JVM_GetClassFieldsCount)
PEEP_UNSUPPORTED(JVM_GetClassMethodsCount)
PEEP_UNSUPPORTED(JVM_GetClassNameUTF)
PEEP_UNSUPPORTED(JVM_GetFieldIxModifiers)
PEEP_UNSUPPORTED(JVM_GetMethodIxArgsSize)
PEEP_UNSUPPORTED(JVM_GetMethodIxByteCode)
PEEP_UNSUPPORTED(JVM_GetMethodIxByteCodeLength)
PEEP_UNSUPPORTED(JVM_GetMethodIxExceptionIndexes)
PEEP_UNSUPPORTED(JVM_GetMethodIxExceptionTableEntry)
PEEP_UNSUPPORTED(JVM_GetMethodIxExceptionTableLength)
PEEP_UNSUPPORTED(JVM_GetMethodIxExceptionsCount)
PEEP_UNSUPPORTED(JVM_GetMethodIxLocalsCount)
PEEP_UNSUPPORTED(JVM_GetMethodIxMaxStack)
PEEP_UNSUPPORTED(JVM_GetMethodIxModifiers)
PEEP_UNSUPPORTED(JVM_GetMethodIxNameUTF)
PEEP_UNSUPPORTED(JVM_GetMethodIxSignatureUTF)
PEEP_UNSUPPORTED(JVM_IsConstructorIx)
PEEP_UNSUPPORTED(JVM_IsSameClassPackage)
PEEP_UNSUPPORTED(JVM_IsVMGeneratedMethodIx)
PEEP_UNSUPPORTED(JVM_ReleaseUTF)
