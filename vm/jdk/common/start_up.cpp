// The order of the steps here is the one that the class library is written for.
#include "vm/jdk/common/start_up.h"

#include <unistd.h>

#include "vm/runtime/calls/call.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

const KnownClass soft_reference_class{"java/lang/ref/SoftReference"};
const KnownClass module_class{"java/lang/Module"};
const KnownClass reflected_method_class{"java/lang/reflect/Method"};
const KnownClass finalizer_class{"java/lang/ref/Finalizer"};
const KnownClass method_handle_classes[] = {
    KnownClass("java/lang/invoke/MethodHandle"), KnownClass("java/lang/invoke/ResolvedMethodName"),
    KnownClass("java/lang/invoke/MemberName"), KnownClass("java/lang/invoke/MethodHandleNatives")};

constexpr std::string_view kSystem = "java/lang/System";
const KnownClass system_class{kSystem};
const KnownMethod<void()> set_up_system{kSystem, "initPhase1", "()V"};
const KnownMethod<int32_t(bool prints_to_stderr, bool prints_stack_trace)> set_up_modules{kSystem, "initPhase2",
                                                                                          "(ZZ)I"};
const KnownMethod<void()> set_up_system_loader{kSystem, "initPhase3", "()V"};

constexpr std::string_view kUnsafeConstants = "jdk/internal/misc/UnsafeConstants";
const KnownClass unsafe_constants_class{kUnsafeConstants};
const KnownStatic<int32_t> address_size{kUnsafeConstants, "ADDRESS_SIZE0"};
const KnownStatic<int32_t> page_size{kUnsafeConstants, "PAGE_SIZE"};
const KnownStatic<bool> allows_unaligned_access{kUnsafeConstants, "UNALIGNED_ACCESS"};

void set_unsafe_constants() {
  initialize(*unsafe_constants_class);
  address_size.set(sizeof(void*));
  page_size.set(getpagesize());
  allows_unaligned_access.set(true);
}

}  // namespace

bool start_class_library() {
  // A collection must find these loaded, since it cannot wait for a class.
  soft_reference_class.load();
  class_loader_class.load();
  for (const KnownClass* cls : {&string_class, &system_class, &class_class}) initialize(**cls);
  construct_attached_thread("main");
  initialize(*module_class);
  set_unsafe_constants();
  initialize(*reflected_method_class);
  initialize(*finalizer_class);
  call(set_up_system);
  prepare_errors();
  for (const KnownClass& cls : method_handle_classes) initialize(*cls);
  if (call(set_up_modules, false, false) != 0) return false;
  call(set_up_system_loader);
  return true;
}

}  // namespace peep::vm
