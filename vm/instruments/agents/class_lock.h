#pragma once

#include <span>
#include <vector>

namespace peep::vm {

struct Class;

namespace jvmti {

// Keeps other threads from redefining these classes, for a C++ scope. Without it a thread could install what it had
// transformed before another thread's change, and undo that. It takes them all at once, and may wait.
class ClassLock {
 public:
  explicit ClassLock(std::span<Class* const> classes);
  ~ClassLock();
  ClassLock(const ClassLock&) = delete;
  ClassLock& operator=(const ClassLock&) = delete;

 private:
  std::vector<const Class*> taken_;  // the thread may have had some already
};

}  // namespace jvmti
}  // namespace peep::vm
