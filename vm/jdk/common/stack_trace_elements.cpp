#include "vm/jdk/common/stack_trace_elements.h"

#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/mirror.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/exceptions/backtrace.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/objects/handle.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

const KnownField<Object*> loader_name{"java/lang/ClassLoader", "name"};

constexpr const char* kElement = "java/lang/StackTraceElement";
const KnownField<Object*> element_mirror{kElement, "declaringClassObject"};
const KnownField<Object*> element_loader_name{kElement, "classLoaderName"};
const KnownField<Object*> element_module_name{kElement, "moduleName"};
const KnownField<Object*> element_module_version{kElement, "moduleVersion"};
const KnownField<Object*> element_class_name{kElement, "declaringClass"};
const KnownField<Object*> element_method_name{kElement, "methodName"};
const KnownField<Object*> element_file_name{kElement, "fileName"};
const KnownField<int32_t> element_line{kElement, "lineNumber"};

Object* intern_or_null(std::string_view text) { return text.empty() ? nullptr : intern(text); }

}  // namespace

const KnownClass element_class{kElement};

void describe_position(Object* element, Position position) {
  const Linkage linkage;  // since it allocates only the names that nothing has interned yet
  const Handle target(element);
  Class& cls = *position.method->owner;
  target.set(element_mirror, mirror_of(cls));
  target.set(element_class_name, intern(cls.java_name()));
  target.set(element_method_name, intern(position.method->name));
  target.set(element_file_name, intern_or_null(position.source_file()));
  target.set(element_line, position.line());
  if (!cls.loader->is_boot()) target.set(element_loader_name, cls.loader->object()->get(loader_name));
  const ModuleName module = module_name_of(cls);
  target.set(element_module_name, intern_or_null(module.name));
  target.set(element_module_version, intern_or_null(module.version));
}

void describe_backtrace(const Handle& elements, const Handle& backtrace) {
  const std::vector<Position> trace = positions_in(backtrace);
  if (static_cast<size_t>(non_null(elements.array())->length) != trace.size()) raise(errors::kIndex);
  for (size_t i = 0; i < trace.size(); ++i) describe_position(non_null(elements.array()->at(i)), trace[i]);
}

}  // namespace peep::vm
