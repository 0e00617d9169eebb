// What a jobject is. Its two low bits give its kind; the rest is an index into the thread's locals, or the address
// of a root table's slot.
//
// A deleted local is a null entry. Every entry of the innermost frame below the thread's cursor is in use, so the
// search for one to reuse starts there.
#pragma once

#include <jni.h>

#include <cstdint>

#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {

constexpr unsigned kJniKindBits = 2;

inline jobjectRefType kind_of(jobject reference) {
  return static_cast<jobjectRefType>(reinterpret_cast<uintptr_t>(reference) & ((1U << kJniKindBits) - 1));
}

// Not for null.
inline Ref* slot_of(jobject reference) {
  const auto bits = reinterpret_cast<uintptr_t>(reference);
  if (kind_of(reference) == JNILocalRefType) return &current_thread->jni_locals[bits >> kJniKindBits];
  return reinterpret_cast<Ref*>(bits - kind_of(reference));
}

inline Object* from_jni(jobject reference) { return reference == nullptr ? nullptr : object_at(*slot_of(reference)); }

inline Class& class_from_jni(jclass reference) { return class_of_mirror(from_jni(reference)); }

// Null gives null. Does not allocate on the Java heap.
jobject to_local(Object* object);

// Frees the locals made during a C++ scope.
class LocalScope {
 public:
  LocalScope() { thread_.jni_cursor = size_; }
  ~LocalScope() {
    thread_.jni_locals.resize(size_);
    thread_.jni_frames.resize(frames_);
    thread_.jni_cursor = cursor_;
  }
  LocalScope(const LocalScope&) = delete;
  LocalScope& operator=(const LocalScope&) = delete;

 private:
  Thread& thread_ = *current_thread;
  size_t size_ = thread_.jni_locals.size();
  size_t frames_ = thread_.jni_frames.size();
  uint32_t cursor_ = thread_.jni_cursor;
};

}  // namespace peep::vm
