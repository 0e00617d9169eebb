#include "vm/runtime/threads/fiber.h"

#include <pthread.h>
#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <boost/context/detail/fcontext.hpp>

#include "gc/options.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/threads/stack.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

// boost::context::fiber would unwind a stack to destroy it; the bare switch lets an idle one simply be unmapped.
namespace context = boost::context::detail;

constexpr size_t kReserveBytes = CStack::kGuardBytes + 192 * gc::kKiB;
constexpr size_t kSmallReserveBytes = 16 * gc::kKiB;

// The launcher sizes the OS thread's stack by -Xss, which is meant for Java frames.
bool is_small(const Fiber& fiber) { return fiber.size() < Fiber::kUsualBytes; }

struct Errand {
  const std::function<void()>& work;
  Fiber& caller;
  bool has_returned = false;
};

Errand* next_errand = nullptr;
Fiber* spare_errand_fiber = nullptr;

[[noreturn]] void run_errands() {
  for (;;) {
    Errand& errand = *next_errand;
    errand.has_returned = attempt(errand.work);
    errand.caller.resume();
  }
}

}  // namespace

void Fiber::adopt_os_stack() {
  running_ = new Fiber;
  pthread_attr_t attributes;
  void* bottom = nullptr;
  size_t size = 0;
  while (pthread_getattr_np(pthread_self(), &attributes) == ENOMEM) find_native_memory();
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  running_->memory_ = {static_cast<std::byte*>(bottom), size};
}

Fiber* Fiber::create(void (*body)(), size_t bytes) {
  std::optional<CStack> stack = CStack::map(bytes);
  if (!stack) return nullptr;
  auto* fiber = new Fiber;
  fiber->memory_ = fiber->stack_.emplace(std::move(*stack)).memory();
  fiber->body_ = body;
  fiber->context_ =
      context::make_fcontext(fiber->memory_.data() + fiber->size(), fiber->size(), [](context::transfer_t from) {
        arrive(from.fctx, from.data);
        running_->body_();
      });
  return fiber;
}

void Fiber::resume() {
  Fiber* left = running_;
  running_ = this;
#ifdef __SANITIZE_ADDRESS__
  void* unused_fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&unused_fake_stack, memory_.data(), size());
#endif
  const context::transfer_t from = context::jump_fcontext(context_, left);
  arrive(from.fctx, from.data);
}

void Fiber::arrive(void* left_context, void* left_fiber) {
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_finish_switch_fiber(nullptr, nullptr, nullptr);
#endif
  static_cast<Fiber*>(left_fiber)->context_ = left_context;
}

void Fiber::introduce_to_sanitizer() const {
#ifdef __SANITIZE_ADDRESS__
  void* fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&fake_stack, memory_.data(), size());
  __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
#endif
}

size_t full_c_stack_bytes() { return std::max(Fiber::kUsualBytes, current_thread->stack.limit_bytes()); }

void run_on_full_c_stack(const std::function<void()>& work) {
  Fiber* fiber = std::exchange(spare_errand_fiber, nullptr);
  if (fiber == nullptr || fiber->size() < full_c_stack_bytes()) {
    delete fiber;
    fiber = Fiber::create(run_errands, full_c_stack_bytes());
    if (fiber == nullptr) raise_out_of_native_memory("a thread's C stack");
  }
  Errand errand{work, Fiber::running()};
  next_errand = &errand;
  fiber->resume();
  delete std::exchange(spare_errand_fiber, fiber);
  if (!errand.has_returned) pass_on();
}

bool is_c_stack_cramped() {
  const Fiber& fiber = Fiber::running();
  return is_small(fiber) || (fiber.bytes_left() < 2 * kReserveBytes && fiber.size() < full_c_stack_bytes());
}

void check_native_stack() {
  const Fiber& fiber = Fiber::running();
  // Only the launcher's own requests run on a small stack, and no Java code.
  if (fiber.bytes_left() < (is_small(fiber) ? kSmallReserveBytes : kReserveBytes)) raise_stack_overflow();
}

}  // namespace peep::vm
