// All that the VM needs from the class library, by role. vm/jdk/ defines these, and alone knows the names.
//
// A role that every JDK plays in the same way is a known class, field or method, which costs no more to use than an
// offset or a pointer. Anything else is a function, so that each JDK can do it in its own way.
#pragma once

#include "vm/runtime/library/classes.h"
#include "vm/runtime/library/continuations.h"
#include "vm/runtime/library/errors.h"
#include "vm/runtime/library/foreign.h"
#include "vm/runtime/library/invoke.h"
#include "vm/runtime/library/linkage.h"
#include "vm/runtime/library/methods.h"
#include "vm/runtime/library/natives.h"
#include "vm/runtime/library/objects.h"
#include "vm/runtime/library/threads.h"
