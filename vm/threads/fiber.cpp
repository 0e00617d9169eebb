#include "vm/threads/fiber.h"

#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <sys/mman.h>

#include <boost/context/detail/fcontext.hpp>

#include "gc/options.h"
#include "vm/exceptions/raise.h"

namespace peep::vm {
namespace {

// boost::context::fiber would unwind a stack to destroy it; the bare switch lets an idle one simply be unmapped.
namespace context = boost::context::detail;

constexpr size_t kGuardBytes = 64 * gc::kKiB;
constexpr size_t kReserveBytes = 192 * gc::kKiB;
constexpr size_t kSmallReserveBytes = 16 * gc::kKiB;

}  // namespace

void Fiber::adopt_os_stack() {
  running_ = new Fiber;
  pthread_attr_t attributes;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, reinterpret_cast<void**>(&running_->bottom_), &running_->size_);
  pthread_attr_destroy(&attributes);
}

Fiber::Fiber(void (*body)()) : size_(kStackBytes), body_(body) {
  void* stack =
      mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED || mprotect(stack, kGuardBytes, PROT_NONE) != 0) {
    fatal("too many threads are blocked inside native code: no C stack can be mapped for another");
  }
  bottom_ = static_cast<std::byte*>(stack);
  context_ = context::make_fcontext(bottom_ + size_, size_, [](context::transfer_t from) {
    arrive(from.fctx, from.data);
    running_->body_();
  });
}

Fiber::~Fiber() {
  ASAN_UNPOISON_MEMORY_REGION(bottom_, size_);
  munmap(bottom_, size_);
}

void Fiber::resume() {
  Fiber* left = running_;
  running_ = this;
#ifdef __SANITIZE_ADDRESS__
  void* unused_fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&unused_fake_stack, bottom_, size_);
#endif
  const context::transfer_t from = context::jump_fcontext(context_, left);
  arrive(from.fctx, from.data);
}

void Fiber::run_with_room(const std::function<void()>& work) {
  static Fiber* const caller = this;
  static const std::function<void()>* next_work = nullptr;
  static Fiber* const roomy = new Fiber([] {
    for (;;) {
      (*next_work)();
      caller->resume();
    }
  });
  next_work = &work;
  roomy->resume();
}

void Fiber::arrive(void* left_context, void* left_fiber) {
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_finish_switch_fiber(nullptr, nullptr, nullptr);
#endif
  static_cast<Fiber*>(left_fiber)->context_ = left_context;
}

void check_native_stack() {
  const Fiber& fiber = Fiber::running();
  // Only the launcher's own requests run on a small stack, and no Java code.
  if (fiber.bytes_left() < (fiber.is_small() ? kSmallReserveBytes : kGuardBytes + kReserveBytes))
    raise_stack_overflow();
}

}  // namespace peep::vm
