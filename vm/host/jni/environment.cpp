#include "vm/host/jni/environment.h"

#include "vm/host/jni/table.h"

namespace peep::vm {
namespace {

JniTable make_table() {
  JniTable table{};
  table.GetVersion = [](JNIEnv* /*env*/) -> jint { return JNI_VERSION_10; };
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
  return table;
}

const JniTable kTable = make_table();
JNIEnv environment{&kTable};

}  // namespace

JNIEnv* jni_environment() { return &environment; }

bool is_supported_jni_version(jint version) {
  return version == JNI_VERSION_1_1 || version == JNI_VERSION_1_2 || version == JNI_VERSION_1_4 ||
         version == JNI_VERSION_1_6 || version == JNI_VERSION_1_8 || version == JNI_VERSION_9 ||
         version == JNI_VERSION_10;
}

}  // namespace peep::vm
