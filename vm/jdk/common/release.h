// What the folder of one JDK release defines for the rest of vm/jdk/ and for the layers above it. It also defines those
// functions of vm/runtime/library.h that differ from one release to the next.
#pragma once

#include <cstdint>
#include <string_view>

#include "vm/runtime/classes/class.h"

namespace peep::vm::release {

// The launcher of any JDK can be pointed at this library. Throws std::runtime_error for one that Peep cannot run.
void check_version();

// Runs the class library's own start-up on the main thread. False if that failed, and has said why.
bool start_class_library();

// Whether loaders of this boot class are made for reflection's generated accessors.
bool is_accessor_loader(const Class& cls);

// In JVMTI's bits.
int32_t thread_status(Object* java_thread);
bool is_thread_status(const Field& field);

// As library::new_service_thread, but it inherits nothing from the running thread, and no security manager is asked.
Object* new_isolated_service_thread(std::string_view name);

// Whether a thread that has yet to start is for the JDK's housekeeping. The one that waits for subprocesses counts too.
bool is_started_for_housekeeping(Object* java_thread);

// Whether the method's work is to start, join, number or end threads, or to keep their groups.
bool keeps_house_for_threads(const Method& method);

// Whether it is the native method beneath every form of Object.wait.
bool is_native_wait(std::string_view class_name, const NameAndType& method);

}  // namespace peep::vm::release
