// What JDK 21 and 25 share, and JDK 17 lacks.
#pragma once

#include "vm/jdk/common/release.h"

namespace peep::vm {

class Since21 : public Release {
 public:
  static const ThreadFields thread_fields;
  static std::span<const IntrinsicMethod> shared_intrinsics();

  bool take_option(std::string_view argument, Options& options) const override;
  std::vector<const Expectation*> injected_fields() const override;
  bool must_keep_frame(const Method& method) const override;
  bool is_linkage(const Method& method) const override;
  bool is_hidden_native(const Method& method) const override;

  std::string describe_missing_field(const Class& named, const NameAndType& field) const override;
  Object* dynamic_constant(const library::BootstrapCall& bootstrap) const override;
  Object* call_site_adapter(const library::BootstrapCall& bootstrap, const Handle& appendix) const override;
  Object* new_direct_buffer(void* address, int64_t capacity) const override;

  Object* holder_of(Object* java_thread) const override;
  void set_up_isolated_thread(const Handle& java_thread, const Handle& group) const override;
  bool is_programs_timer(Object* java_thread) const override;
  bool keeps_house_for_threads(const Method& method) const override;
  bool is_native_wait(std::string_view class_name, const NameAndType& method) const override;
  void note_stack_overflow() const override;
  bool is_virtual_thread(Object* object) const override;
  Class* loaded_virtual_thread_class() const override;
  Object* virtual_thread_group() const override;
  VirtualStatus virtual_status_of(Object* java_thread) const override;
  Actor* virtual_actor_of(Object* java_thread) const override;

 protected:
  using Release::Release;
};

}  // namespace peep::vm
