// The calls in which a third-party library's event loop waits. They park the green thread if that is safe, and
// otherwise block like their namesakes: on the library's own OS threads, and while it holds an OS lock that another
// green thread could want, or a pointer into the heap.
#pragma once

#include <span>

#include "vm/io/imports.h"

namespace peep::vm {

// The locks and critical arrays that native code holds on this OS thread.
extern thread_local constinit int foreign_holds __attribute__((visibility("hidden")));

std::span<const Replacement> foreign_wait_hooks();

}  // namespace peep::vm
