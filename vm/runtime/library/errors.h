// Roles: what the VM throws, and what it keeps in a throwable.
#pragma once

#include "vm/runtime/library/known.h"

namespace peep::vm {

#pragma GCC visibility push(hidden)
namespace errors {
extern const KnownThrowable kAbstractMethod;
extern const KnownThrowable kArithmetic;
extern const KnownThrowable kArrayIndex;
extern const KnownThrowable kArrayStore;
extern const KnownThrowable kClassCast;
extern const KnownThrowable kClassCircularity;
extern const KnownThrowable kClassFormat;
extern const KnownThrowable kClassNotFound;
extern const KnownThrowable kCloneNotSupported;
extern const KnownThrowable kError;
extern const KnownThrowable kIllegalAccess;
extern const KnownThrowable kIllegalArgument;
extern const KnownThrowable kIllegalMonitorState;
extern const KnownThrowable kIllegalReflectiveAccess;
extern const KnownThrowable kIllegalState;
extern const KnownThrowable kIncompatibleClassChange;
extern const KnownThrowable kIndex;
extern const KnownThrowable kInitializer;
extern const KnownThrowable kInstantiation;
extern const KnownThrowable kInternal;
extern const KnownThrowable kInterrupted;
extern const KnownThrowable kLinkage;
extern const KnownThrowable kNegativeArraySize;
extern const KnownThrowable kNoClassDefFound;
extern const KnownThrowable kNoSuchField;
extern const KnownThrowable kNoSuchMethod;
extern const KnownThrowable kNullPointer;
extern const KnownThrowable kOutOfMemory;
extern const KnownThrowable kReflectiveInstantiation;
extern const KnownThrowable kRuntime;
extern const KnownThrowable kSecurity;
extern const KnownThrowable kStackOverflow;
extern const KnownThrowable kStringIndex;
extern const KnownThrowable kUnsatisfiedLink;
extern const KnownThrowable kUnsupportedClassVersion;
extern const KnownThrowable kUnsupportedOperation;
extern const KnownThrowable kVerify;
extern const KnownThrowable kVirtualMachine;
}  // namespace errors

extern const KnownConstructor<Object*> wrap_bootstrap_failure, wrap_initializer_failure;

extern const KnownField<Object*> throwable_message;
extern const KnownField<Object*> throwable_cause;      // itself until one is set
extern const KnownField<Object*> throwable_backtrace;  // the VM's own record of the frames
extern const KnownField<int32_t> throwable_depth;
extern const KnownMethod<void(Object* throwable)> print_stack_trace;
#pragma GCC visibility pop

namespace library {

const KnownThrowable& error_for(const FormatError& fault);

// Whether it is a throwable's method for recording its trace, or may override that.
bool fills_in_trace(const Method& method);

}  // namespace library

}  // namespace peep::vm
