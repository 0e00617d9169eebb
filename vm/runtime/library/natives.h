// Roles: what JNI and the rest of vm/host/ need.
#pragma once

#include <string_view>

#include "vm/runtime/library/known.h"

namespace peep::vm {

class Handle;

#pragma GCC visibility push(hidden)
extern const KnownClass direct_buffer_interface;
extern const KnownField<int64_t> buffer_address;
extern const KnownField<int32_t> buffer_capacity;

// The class whose methods load native libraries, and its way to name the class that asked for one, or null.
extern const KnownClass native_library_loader;
extern const KnownMethod<Object*()> native_library_requester;

extern const KnownMethod<void(int32_t signal)> dispatch_signal;
#pragma GCC visibility pop

namespace library {

// The native library, without "lib" and ".so", that the JDK needs before it can load any.
std::string_view base_native_library();
// Whether the JDK's native library with this file name makes system calls that can block.
bool can_block(std::string_view file_name);
// Whether this one, or a library of the system's that works for it, keeps memory for Java objects.
bool takes_memory_for_objects(std::string_view file_name);

// The latest that the JDK's jni.h has.
int32_t jni_version();

// In the libraries of the method's loader. Null if there is none.
void* find_native_function(const Method& method, const Handle& symbol);

bool is_virtual_thread(Object* object);

Object* new_direct_buffer(void* address, int64_t capacity);

// The objects by which reflection stands for members. A fresh one loads the classes that its member mentions.
Object* reflect_method(Method& method);
Object* reflect_field(Field& field);
Method& method_of_reflected(Object* executable);
Field& field_of_reflected(Object* field);

}  // namespace library

}  // namespace peep::vm
