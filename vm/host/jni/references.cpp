// Nothing here raises or allocates on the Java heap, so a pending exception stays as it is.
#include "vm/host/jni/references.h"

#include <algorithm>

#include "vm/host/jni/table.h"
#include "vm/runtime/objects/root_table.h"

namespace peep::vm {
namespace {

// Locals grow on demand. HotSpot refuses to promise more than this, so libraries expect a limit.
constexpr jint kMaxLocalCapacity = 1 << 16;

RootTable& roots_for(jobjectRefType kind) { return kind == JNIGlobalRefType ? jni_global_roots() : weak_roots(); }

template <jobjectRefType Kind>
jobject new_root(JNIEnv* /*env*/, jobject reference) {
  Object* object = from_jni(reference);
  if (object == nullptr) return nullptr;
  return reinterpret_cast<jobject>(reinterpret_cast<uintptr_t>(roots_for(Kind).add(object)) | Kind);
}

template <jobjectRefType Kind>
void delete_root(JNIEnv* /*env*/, jobject reference) {
  if (kind_of(reference) == Kind) roots_for(Kind).remove(slot_of(reference));
}

void delete_local(JNIEnv* /*env*/, jobject reference) {
  Thread& thread = *current_thread;
  const size_t index = reinterpret_cast<uintptr_t>(reference) >> kJniKindBits;
  if (kind_of(reference) != JNILocalRefType || index >= thread.jni_locals.size()) return;
  thread.jni_locals[index] = Ref::null;
  const bool is_in_innermost_frame = thread.jni_frames.empty() || index >= thread.jni_frames.back().first;
  if (is_in_innermost_frame) thread.jni_cursor = std::min<uint32_t>(thread.jni_cursor, index);
}

jint ensure_capacity(JNIEnv* /*env*/, jint capacity) {
  return capacity >= 0 && capacity <= kMaxLocalCapacity ? JNI_OK : JNI_ERR;
}

jint push_frame(JNIEnv* env, jint capacity) {
  if (ensure_capacity(env, capacity) != JNI_OK) return JNI_ERR;
  Thread& thread = *current_thread;
  thread.jni_frames.emplace_back(thread.jni_locals.size(), thread.jni_cursor);
  thread.jni_cursor = thread.jni_locals.size();
  return JNI_OK;
}

jobject pop_frame(JNIEnv* /*env*/, jobject result) {
  Thread& thread = *current_thread;
  if (thread.jni_frames.empty()) return result;
  Object* kept = from_jni(result);
  const auto [size, cursor] = thread.jni_frames.back();
  thread.jni_frames.pop_back();
  thread.jni_locals.resize(size);
  thread.jni_cursor = cursor;
  return to_local(kept);
}

}  // namespace

jobject to_local(Object* object) {
  if (object == nullptr) return nullptr;
  std::vector<Ref>& locals = current_thread->jni_locals;
  size_t index = current_thread->jni_cursor;
  while (index < locals.size() && locals[index] != Ref::null) ++index;
  if (index < locals.size()) {
    locals[index] = gc::ref_of(object);
  } else {
    locals.push_back(gc::ref_of(object));
  }
  current_thread->jni_cursor = index + 1;
  return reinterpret_cast<jobject>(index << kJniKindBits | JNILocalRefType);
}

void add_reference_functions(JniTable& table) {
  table.NewLocalRef = [](JNIEnv* /*env*/, jobject reference) { return to_local(from_jni(reference)); };
  table.DeleteLocalRef = delete_local;
  table.EnsureLocalCapacity = ensure_capacity;
  table.PushLocalFrame = push_frame;
  table.PopLocalFrame = pop_frame;
  table.NewGlobalRef = new_root<JNIGlobalRefType>;
  table.DeleteGlobalRef = delete_root<JNIGlobalRefType>;
  table.NewWeakGlobalRef = new_root<JNIWeakGlobalRefType>;
  table.DeleteWeakGlobalRef = delete_root<JNIWeakGlobalRefType>;
  table.GetObjectRefType = [](JNIEnv* /*env*/, jobject reference) { return kind_of(reference); };
  table.IsSameObject = [](JNIEnv* /*env*/, jobject one, jobject other) -> jboolean {
    return from_jni(one) == from_jni(other);
  };
}

}  // namespace peep::vm
