#include "vm/host/jni/environment.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#include "vm/host/jni/table.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

// Peep can be built with the jni.h of any JDK, so it declares what is later than 17's by itself.
constexpr jint kVersion19 = 0x130000, kVersion20 = 0x140000, kVersion21 = 0x150000, kVersion24 = 0x180000;

struct WholeTable {
  std::array<std::byte, offsetof(JniTable, GetModule) + sizeof(void*)> until_17;
  jboolean (*is_virtual_thread)(JNIEnv*, jobject);
  jlong (*long_text_length)(JNIEnv*, jstring);
};

jlong text_length(jstring string) { return std::ssize(string_text(from_jni(string))); }

WholeTable make_table() {
  JniTable table{};
  table.GetVersion = [](JNIEnv* /*env*/) -> jint { return library::jni_version(); };
  table.GetJavaVM = [](JNIEnv* /*env*/, JavaVM** vm) -> jint {
    *vm = java_vm;
    return JNI_OK;
  };
  add_array_functions(table);
  add_buffer_functions(table);
  add_call_functions(table);
  add_class_functions(table);
  add_exception_functions(table);
  add_field_functions(table);
  add_monitor_functions(table);
  add_reference_functions(table);
  add_registration_functions(table);
  add_string_functions(table);
  WholeTable whole{};
  std::memcpy(whole.until_17.data(), &table, whole.until_17.size());
  fill<library::is_virtual_thread>(whole.is_virtual_thread);
  fill<text_length>(whole.long_text_length);
  return whole;
}

const WholeTable kTable = make_table();
JNIEnv environment{reinterpret_cast<const JniTable*>(&kTable)};

}  // namespace

JNIEnv* jni_environment() { return &environment; }

bool is_supported_jni_version(jint version) {
  constexpr std::array kVersions{JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6,
                                 JNI_VERSION_1_8, JNI_VERSION_9,   JNI_VERSION_10,  kVersion19,
                                 kVersion20,      kVersion21,      kVersion24};
  return std::ranges::count(kVersions, version) != 0 &&
         (version <= JNI_VERSION_10 || version <= library::jni_version());
}

}  // namespace peep::vm
