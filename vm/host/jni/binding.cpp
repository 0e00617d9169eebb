// Which C function a native method is: the one that was registered for it, or the one that bears its name.
#include "vm/host/jni/binding.h"

#include <fmt/core.h>

#include <span>

#include "vm/classfile/utf8.h"
#include "vm/host/jni/libraries.h"
#include "vm/host/jni/table.h"
#include "vm/runtime/calls/native_prefixes.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/threads/linkage.h"

namespace peep::vm {
namespace {

std::string mangled(std::string_view name) {
  std::string symbol;
  for (const char16_t c : decode_utf8(name)) {
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')) {
      symbol += static_cast<char>(c);
    } else if (c == '/') {
      symbol += '_';
    } else if (const size_t escape = std::u16string_view(u"_;[").find(c); escape != std::u16string_view::npos) {
      symbol += fmt::format("_{}", escape + 1);
    } else {
      symbol += fmt::format("_0{:04x}", static_cast<unsigned>(c));
    }
  }
  return symbol;
}

void* find_function(const Method& method, std::string_view name) {
  const std::string short_name = fmt::format("Java_{}_{}", mangled(method.owner->name), mangled(name));
  const std::string_view descriptor = method.descriptor;
  const std::string_view parameters =
      descriptor.substr(1, descriptor.size() - return_descriptor(descriptor).size() - 2);
  const std::string symbols[] = {short_name, fmt::format("{}__{}", short_name, mangled(parameters))};

  // libjava comes first under both names: early in the boot, the Java code that knows other libraries cannot run.
  if (method.owner->loader->is_boot()) {
    for (const std::string& symbol : symbols) {
      if (void* function = find_in_java_library(symbol)) return function;
    }
  }
  for (const std::string& symbol : symbols) {
    if (void* function = library::find_native_function(method, Handle(new_string(symbol)))) return function;
    if (void* function = find_in_agent_libraries(symbol)) return function;
  }
  return nullptr;
}

// Or the method itself, if it is no agent's wrapper.
Method& native_wrapped_by(Method& wrapper) {
  const auto found = std::ranges::find_if(wrapper.owner->methods, [&](const Method& method) {
    return method.is(acc::kNative) && method.descriptor == wrapper.descriptor && unwrapped_name(method) == wrapper.name;
  });
  return found != wrapper.owner->methods.end() ? *found : wrapper;
}

void register_natives(jclass type, const JNINativeMethod* entries, jint count) {
  Class& cls = class_from_jni(type);
  for (const JNINativeMethod& entry : std::span(entries, std::max(count, 0))) {
    Method* method = nullptr;
    for (Class* owner = &cls; owner != nullptr && method == nullptr; owner = owner->super) {
      method = owner->declared_method(entry.name, entry.signature);
    }
    if (method == nullptr) {
      raise(errors::kNoSuchMethod,
            fmt::format("Method {}.{}{} not found", cls.java_name(), entry.name, entry.signature));
    }
    if (!method->is(acc::kNative)) method = &native_wrapped_by(*method);
    if (!method->is(acc::kNative)) {
      raise(errors::kNoSuchMethod, fmt::format("Method '{}' is not declared as native", method->source_name()));
    }
    PEEP_LOG(jni, "registered {}", method->source_name());
    method->jni_function = entry.fnPtr;
  }
}

void unregister_natives(jclass type) {
  for (Method& method : class_from_jni(type).methods) method.jni_function = nullptr;
}

}  // namespace

void bind_jni_method(Method& method) {
  const Linkage linkage;
  void* function = find_function(method, method.name);
  if (function == nullptr && unwrapped_name(method) != method.name)
    function = find_function(method, unwrapped_name(method));
  if (function == nullptr) raise(errors::kUnsatisfiedLink, fmt::format("'{}'", method.source_name()));
  PEEP_LOG(jni, "bound {}", method.source_name());
  method.jni_function = function;
}

void add_registration_functions(JniTable& table) {
  fill<register_natives>(table.RegisterNatives);
  fill<unregister_natives>(table.UnregisterNatives);
}

}  // namespace peep::vm
