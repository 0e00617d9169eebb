#pragma once

#include <jni.h>

#include "vm/host/jni/boundary.h"

// A function that a native library of the JDK imports, and so cannot be loaded without, but is not meant to call here.
#define PEEP_UNSUPPORTED(name) \
  PEEP_EXPORT void name() { peep::vm::fatal(#name " is not supported"); }
