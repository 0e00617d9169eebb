// All that the runtime and the interpreter need from the operating system and from native code. vm/host/ defines these.
#pragma once

#include <cstdint>

#include "vm/runtime/objects/slot.h"

namespace peep::vm {

class StandIn;
struct Method;
struct Thread;

namespace host {

// Sleeps until a descriptor is ready or the time (kForever for none) has passed.
void sleep_on_descriptors(int64_t nanos);
// Wakes the threads, and serves the watchers, whose descriptors are ready now.
void poll_descriptors();

// Through JNI. The arguments are the method's frame. An exception may be left pending, or be raised.
Slot call_native_method(Method& method, const Slot* arguments);

// Native code of the program's runs under the identity of an OS thread that stands in for its Java thread. This takes
// that identity on, or the VM's own for null, and returns the earlier one.
StandIn* assume_identity(StandIn* stand_in);
// For a thread that has ended.
void dismiss_stand_in(Thread& thread);

// An access to a mapped file has failed, and blank memory has taken the file's place so that it could complete.
extern bool has_mapping_fault __attribute__((visibility("hidden")));
// Puts the real mappings back, and has the error thrown in the running thread.
void settle_mapping_fault();

// From now on no other thread will run.
void prepare_to_exit();

}  // namespace host

}  // namespace peep::vm
