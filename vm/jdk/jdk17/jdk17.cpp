#include "vm/jdk/jdk17/jdk17.h"

#include "vm/jdk/common/patterns.h"
#include "vm/jdk/common/thread_objects.h"
#include "vm/jdk/until21/until21.h"
#include "vm/runtime/calls/call.h"

namespace peep::vm {
namespace {

const KnownMethod<Object*(Object* caller, int32_t index, Object* method, Object* name, Object* type, Object* arguments)>
    link_constant{"java/lang/invoke/MethodHandleNatives", "linkDynamicConstant",
                  "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)"
                  "Ljava/lang/Object;"};
const KnownMethod<Object*(Object* caller, int32_t index, Object* method, Object* name, Object* type, Object* arguments,
                          Object* appendix)>
    link_site{"java/lang/invoke/MethodHandleNatives", "linkCallSite",
              "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
              "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};

const KnownConstructor<int64_t, int32_t> direct_buffer_constructor{"java/nio/DirectByteBuffer", "(JI)V"};

constexpr std::string_view kThread = "java/lang/Thread";
const ThreadFields thread_fields{kThread};
const KnownField<bool> thread_is_stillborn{kThread, "stillborn"};
const KnownField<Object*> thread_blocker_lock{kThread, "blockerLock"};
const KnownMethod<int64_t()> next_thread_id{kThread, "nextThreadID", "()J"};

constexpr std::string_view kGroup = "java/lang/ThreadGroup";
const KnownMethod<void(Object* group)> expect_in_group{kGroup, "addUnstarted", "()V"};
const KnownMethod<void(Object* group, Object* thread)> join_group{kGroup, "add", "(Ljava/lang/Thread;)V"};

const MethodPattern housekeeping_methods[] = {
    {kGroup, "*"}, {kThread, "start*"}, {kThread, "join*"}, {kThread, "next*"}, {kThread, "exit*"}};
const MethodPattern native_wait{"java/lang/Object", "wait", "(J)V"};

class Jdk17 final : public until21::Mixin<Release> {
 public:
  Jdk17()
      : Mixin({.feature = 17,
               .jni_version = 0xA0000,
               .management_version = 0x20030000,
               .thread_fields = thread_fields,
               .protection_domain = until21::protection_domain,
               .signers = until21::signers,
               .resolved_method_holder = until21::resolved_method_holder}) {}

  std::vector<const Expectation*> injected_fields() const override {
    return {&facts.protection_domain, &facts.signers, &facts.resolved_method_holder};
  }
  std::vector<std::span<const IntrinsicMethod>> intrinsics() const override {
    return {jdk17_intrinsics(), until21::intrinsics()};
  }
  bool must_keep_frame(const Method& method) const override { return until21::is_privileged_call(method); }

  std::string describe_missing_field(const Class& /*named*/, const NameAndType& field) const override {
    return std::string(field.name);
  }

  Object* dynamic_constant(const library::BootstrapCall& bootstrap) const override {
    const auto& [caller, index, method, name, type, arguments] = bootstrap;
    return call(link_constant, caller, index, method, name, type, arguments);
  }

  Object* call_site_adapter(const library::BootstrapCall& bootstrap, const Handle& appendix) const override {
    const auto& [caller, index, method, name, type, arguments] = bootstrap;
    return call(link_site, caller, index, method, name, type, arguments, appendix);
  }

  Object* new_direct_buffer(void* address, int64_t capacity) const override {
    return construct(direct_buffer_constructor, reinterpret_cast<int64_t>(address), static_cast<int32_t>(capacity));
  }

  Object* holder_of(Object* java_thread) const override { return java_thread; }
  void add_to_group(const Handle& group, const Handle& java_thread) const override {
    call(join_group, group, java_thread);
  }

  void set_up_isolated_thread(const Handle& java_thread, const Handle& group) const override {
    java_thread.set(thread_blocker_lock, new_object(*object_class));
    java_thread.set(thread_id, call(next_thread_id));
    call(expect_in_group, group);
  }

  bool was_stopped_unstarted(Object* java_thread) const override { return java_thread->get(thread_is_stillborn); }
  bool keeps_house_for_threads(const Method& method) const override {
    return matches_any(housekeeping_methods, method);
  }
  bool is_native_wait(std::string_view class_name, const NameAndType& method) const override {
    return native_wait.matches(class_name, method);
  }
};

}  // namespace

const Release& jdk17() {
  static const Jdk17 instance;
  return instance;
}

// No later JDK can stop a thread.
void library::stop_unstarted(Object* java_thread) { java_thread->set(thread_is_stillborn, true); }

}  // namespace peep::vm
