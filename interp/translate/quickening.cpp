#include "interp/translate/quickening.h"

#include <fmt/core.h>

#include <algorithm>

#include "interp/instructions/caches.h"
#include "interp/instructions/select.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/exemptions.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/resolve.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm {
namespace {

// Each function fills in the operands and returns the handler, or null if it would have to run something and may not.
class Quickener {
 public:
  Quickener(Instruction& instruction, const Body& body, uint16_t bci, bool may_run)
      : narrow_(instruction),
        wide_(as<WideInstruction>(&instruction)),
        call_(as<CallInstruction>(&instruction)),
        body_(body),
        bci_(bci),
        from_(body.version),
        class_(body.version.owner),
        may_run_(may_run) {}

  Handler quicken(Opcode operation) {
    const Handler handler = choose(operation);
    if (handler != nullptr && is_permanent_) narrow_.run = handler;
    return handler;
  }

 private:
  Handler choose(Opcode operation) {
    if (operation == pseudo::kCallSiteAppendix || operation == pseudo::kPolymorphicAppendix) {
      const LinkedCall linked = linked_call(operation == pseudo::kCallSiteAppendix, wide_.b);
      return linked.adapter != nullptr ? load_from(linked.appendix) : nullptr;
    }
    if (operation == pseudo::kCallSite || operation == pseudo::kPolymorphicCall) {
      call_.target = linked_call(operation == pseudo::kCallSite, call_.tail.constant).adapter;
      return call_.target != nullptr ? select::call(CallKind::static_, call_.key).handler() : nullptr;
    }
    if (operation == pseudo::kOwnMirror) {
      if (may_run_) mirror_of(class_);
      return class_.mirror != Ref::null ? load_from(&class_.mirror) : nullptr;
    }
    if (is_between(operation, Opcode::getstatic, Opcode::putfield)) return quicken_field(operation);
    if (is_between(operation, Opcode::invokevirtual, Opcode::invokeinterface)) return quicken_call(operation);
    if (operation == Opcode::ldc) {
      return load_from(may_run_ ? resolve_constant(from_, wide_.b) : try_resolve_constant(from_, wide_.b));
    }
    if (operation == Opcode::new_) return quicken_new();
    return operation == Opcode::anewarray ? quicken_new_array() : quicken_type_test(operation);
  }

  Class* class_at(unsigned index) const {
    return may_run_ ? &resolve_class(from_, index) : try_resolve_class(from_, index);
  }

  // Of a member that has been resolved.
  Class& named_class(unsigned index) const { return resolve_class(from_, from_.pool().member(index).class_index); }

  LinkedCall linked_call(bool is_call_site, unsigned index) const {
    if (!may_run_) return find_linked_call(body_, is_call_site, bci_, index);
    return is_call_site ? link_call_site(body_, bci_, index) : link_polymorphic_call(from_, index);
  }

  bool prepare(Class& cls) {
    if (may_run_ && block_for_initializer(cls)) return false;
    if (may_run_) initialize(cls);
    // Only the thread that initialises a class can be in its static methods meanwhile. If that fails, their code is
    // dropped.
    const bool is_shielded = &cls == &class_ && body_.method.is(acc::kStatic);
    is_permanent_ = cls.state == Class::State::initialized || (is_shielded && cls.state == Class::State::initializing);
    return may_run_ || is_permanent_;
  }

  Handler refuse(const KnownThrowable& error, const std::string& message) const {
    if (may_run_) raise(error, message);
    return nullptr;
  }

  Handler load_from(const Ref* slot) {
    if (slot == nullptr) return nullptr;
    wide_.x = reinterpret_cast<uint64_t>(slot);
    return select::get_static(Type::reference).handler();
  }

  Handler quicken_field(Opcode opcode) {
    const bool is_static = opcode == Opcode::getstatic || opcode == Opcode::putstatic;
    const bool is_store = opcode == Opcode::putstatic || opcode == Opcode::putfield;
    const unsigned index = is_static ? wide_.b : narrow_.c;
    const Field* field = may_run_ ? &resolve_field(from_, index) : try_resolve_field(from_, index);
    if (field == nullptr) return nullptr;

    const std::string_view kind = is_static ? "static" : "non-static";
    const auto name = [&] { return fmt::format("{}.{}", named_class(index).java_name(), field->name); };
    if (field->is(acc::kStatic) != is_static) {
      return refuse(errors::kIncompatibleClassChange, fmt::format("Expected {} field {}", kind, name()));
    }
    if (is_store && field->is(acc::kFinal)) {
      const std::string_view initializer = is_static ? "<clinit>" : "<init>";
      if (field->owner != &class_) {
        return refuse(errors::kIllegalAccess,
                      fmt::format("Update to {} final field {} attempted from a different class ({}) "
                                  "than the field's declaring class",
                                  kind, name(), class_.java_name()));
      }
      if (from_.file.major_version >= 53 && body_.method.name != initializer) {
        return refuse(errors::kIllegalAccess,
                      fmt::format("Update to {} final field {} attempted from a different method "
                                  "({}) than the initializer method {} ",
                                  kind, name(), body_.method.name, initializer));
      }
    }

    if (!is_static) {
      narrow_.c = static_cast<int32_t>(field->offset);
      return is_store ? select::put_field(field->type()).handler() : select::get_field(field->type()).handler();
    }
    // A thread that waited outside would find the instruction quickened by another, and announce nothing.
    if (may_run_ && events::static_quickened.is_watched()) initialize(*field->owner);
    if (!prepare(*field->owner)) return nullptr;
    if (may_run_)
      events::static_quickened.with_allocation_allowed(*field, is_store ? current_thread->stack.fp + wide_.a : nullptr);
    wide_.c = static_cast<int32_t>(field->owner->id);
    wide_.x = reinterpret_cast<uint64_t>(field->static_address());
    return is_store ? select::put_static(field->type()).handler() : select::get_static(field->type()).handler();
  }

  Handler quicken_call(Opcode opcode) {
    const unsigned index = call_.tail.constant;
    if (may_run_ && (opcode == Opcode::invokestatic || opcode == Opcode::invokespecial)) check_method_tag(from_, index);
    Method* method = may_run_ ? &resolve_method(from_, index) : try_resolve_method(from_, index);
    if (method == nullptr) return nullptr;
    if (method->is(acc::kStatic) != (opcode == Opcode::invokestatic)) {
      return refuse(errors::kIncompatibleClassChange, describe_wrong_call(named_class(index), *method));
    }
    if (opcode == Opcode::invokestatic) return prepare(*method->owner) ? bind(CallKind::static_, *method) : nullptr;
    if (opcode == Opcode::invokespecial) {
      if (method->is_objects_constructor() && !method->is_rewritten) {
        call_.target = method;
        return Form(Op::construct_object).handler();
      }
      Class& named = named_class(index);
      Method* selected =
          may_run_ ? &select_special(class_, named, *method) : try_select_special(class_, named, *method);
      return selected != nullptr ? bind(CallKind::direct, *selected) : nullptr;
    }
    if (opcode == Opcode::invokevirtual && is_monomorphic(*method)) return bind(CallKind::direct, *method);
    call_.key = 0;
    call_.target = &dispatched_method(from_, index);
    return select::call(CallKind::monomorphic, method->argument_count).handler();
  }

  Handler bind(CallKind kind, Method& target) {
    call_.target = &target;
    if (target.is(acc::kNative) && dispatch_of_linker(target) != Dispatch::fixed) {
      if (is_permanent_) call_.key = 0;
      return select::call(is_permanent_ ? CallKind::linker : kind, target.argument_count).handler();
    }
    const Handler intrinsic = target.is_rewritten ? nullptr : library::intrinsic(target);
    return intrinsic != nullptr ? intrinsic : select::call(kind, target.argument_count).handler();
  }

  Handler quicken_new() {
    Class* cls = class_at(wide_.b);
    if (cls == nullptr) return nullptr;
    if (cls->is(acc::kAbstract | acc::kInterface)) return refuse(errors::kInstantiation, cls->java_name());
    if (cls == &*class_class) return refuse(errors::kIllegalAccess, cls->java_name());
    if (!prepare(*cls)) return nullptr;
    wide_.c = static_cast<int32_t>(cls->instance_size);
    wide_.x = cls->id;
    return Form(cls->is_thread ? Op::new_object_slowly : Op::new_object).handler();
  }

  Handler quicken_new_array() {
    Class* element = class_at(narrow_.c);
    if (element == nullptr || (!may_run_ && element->array_class == nullptr)) return nullptr;
    narrow_.c = static_cast<int32_t>(array_class_of(*element).id);
    return select::new_array(Type::reference).handler();
  }

  Handler quicken_type_test(Opcode opcode) {
    // A test of null resolves nothing.
    if (may_run_ && current_thread->stack.fp[wide_.b].as<Ref>() == Ref::null &&
        try_resolve_class(from_, wide_.c) == nullptr) {
      is_permanent_ = false;
      return select::type_test(opcode, false).handler();
    }
    const Class* cls = class_at(wide_.c);
    if (cls == nullptr) return nullptr;
    const bool by_display = !cls->is_interface() && !cls->is_array() && cls->depth < Class::kDisplayDepth;
    wide_.c = static_cast<int32_t>(by_display ? cls->depth : instance_test(cls->id));
    wide_.x = reinterpret_cast<uint64_t>(cls);
    return select::type_test(opcode, by_display).handler();
  }

  // One instruction, under each layout that it may have.
  Instruction& narrow_;
  WideInstruction& wide_;
  CallInstruction& call_;
  const Body& body_;
  uint16_t bci_;
  ClassVersion& from_;
  Class& class_;
  bool may_run_;
  bool is_permanent_ = true;
};

}  // namespace

Handler quicken(Instruction& instruction, Opcode operation, const Body& body, uint16_t bci) {
  return Quickener(instruction, body, bci, true).quicken(operation);
}

void quicken_if_ready(Instruction& instruction, Opcode operation, const Body& body, uint16_t bci) {
  Quickener(instruction, body, bci, false).quicken(operation);
}

Method& dispatched_method(ClassVersion& from, unsigned index) {
  Method& resolved = resolve_method(from, index);
  return as_member_of(resolve_class(from, from.pool().member(index).class_index), resolved);
}

bool has_adapter(const ClassVersion& from, Opcode call, unsigned index) {
  if (call != Opcode::invokevirtual) return call == Opcode::invokedynamic;
  const MemberRef callee = from.pool().member(index);
  const KnownClass* owner = library::polymorphic_class(from.pool().class_name(callee.class_index));
  return owner != nullptr && needs_invoker(**owner, callee.name);
}

bool needs_receiver_test(const ClassVersion& from, Opcode call, unsigned index) {
  return call == Opcode::invokespecial && from.owner.is_interface() && !is_trusted_code(from.owner) &&
         from.pool().member(index).name != "<init>";
}

void engine::unquicken_calls(Code& code, std::span<const Method* const> methods) {
  assert(code.blueprint == nullptr && "a fused call has no handler of its own");
  for (const Code::Site& site : code.sites) {
    if (!is_between(site.operation, Opcode::invokevirtual, Opcode::invokestatic)) continue;
    auto& call = as<CallInstruction>(code.at(site.offset));
    if (is_handler_of(Op::call_megamorphic, call.run)) continue;
    if (std::ranges::count(methods, call.target) != 0) call.run = Form(Op::unquickened_call).handler();
  }
}

void make_megamorphic(CallInstruction& call, const Method& resolved) {
  call.run = select::call(CallKind::megamorphic, resolved.argument_count).handler();
  call.selector = resolved.selector;
  call.key = 0;
}

}  // namespace peep::vm
