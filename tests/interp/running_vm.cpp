#include "tests/interp/running_vm.h"

#include <fmt/core.h>
#include <jni.h>

#include <catch2/catch.hpp>
#include <unordered_map>

#include "interp/listing/instruction_text.h"
#include "vm/launch/instruments.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/events.h"

namespace peep::vm {
namespace {

constexpr int kWarmUp = 10;

std::unordered_map<const Code*, Outline> outlines;
std::set<std::string> listed_names;

JNIEnv& start_vm() {
  std::string words[] = {"-Djava.class.path=" PEEP_TEST_CLASSES, "-Xmx32m", fmt::format("-Xpeep:warm-up={}", kWarmUp)};
  std::vector<JavaVMOption> options;
  for (std::string& word : words) options.push_back({word.data(), nullptr});
  JavaVMInitArgs arguments{JNI_VERSION_10, static_cast<jint>(options.size()), options.data(), JNI_FALSE};
  JavaVM* vm = nullptr;
  void* environment = nullptr;
  REQUIRE(JNI_CreateJavaVM(&vm, &environment, &arguments) == JNI_OK);
  return *static_cast<JNIEnv*>(environment);
}

JNIEnv& jni() {
  static JNIEnv& environment = start_vm();
  return environment;
}

template <class Result>
Result unless_thrown(Result result) {
  const bool has_thrown = jni().ExceptionCheck() == JNI_TRUE;
  if (has_thrown) jni().ExceptionDescribe();
  REQUIRE_FALSE(has_thrown);
  return result;
}

// The one of that name that is not among the others.
Class& class_named(const std::string& name, const std::set<const Class*>& others = {}) {
  Class* found = nullptr;
  for_each_class([&](Class& cls) {
    if (cls.name == name && !others.contains(&cls)) found = &cls;
  });
  REQUIRE(found != nullptr);
  return *found;
}

}  // namespace

void configure_instruments() {
  events::translating.listen([](Translation& translation) {
    record_outline(translation, [](const Code& code, Outline outline) {
      outlines[&code] = std::move(outline);
      testing::instructions_of(code);
    });
  });
}

void start_instruments() {}

namespace testing {

vm::Body& body_of(const std::string& class_name, const std::string& method_name) {
  unless_thrown(jni().FindClass(class_name.c_str()));
  Method* method = class_named(class_name).declared_method(method_name);
  REQUIRE(method != nullptr);
  return method->current_body();
}

void run(const std::string& class_name, const std::string& method_name) {
  jclass cls = unless_thrown(jni().FindClass(class_name.c_str()));
  jni().CallStaticVoidMethod(cls, unless_thrown(jni().GetStaticMethodID(cls, method_name.c_str(), "()V")));
  unless_thrown(true);
}

void run_often(const std::string& class_name, const std::string& method_name) {
  for (int i = 0; i < 2 * kWarmUp; ++i) {
    body_of(class_name, method_name).discard_code();
    run(class_name, method_name);
  }
}

Class& define(const std::vector<uint8_t>& class_file) {
  static std::set<const Class*> defined;
  jclass loaders = unless_thrown(jni().FindClass("java/security/SecureClassLoader"));
  jobject loader = unless_thrown(jni().NewObject(loaders, jni().GetMethodID(loaders, "<init>", "()V")));
  jclass cls = unless_thrown(jni().DefineClass("T", loader, reinterpret_cast<const jbyte*>(class_file.data()),
                                               static_cast<jsize>(class_file.size())));
  unless_thrown(jni().AllocObject(cls));
  Class& found = class_named("T", defined);
  defined.insert(&found);
  return found;
}

const Outline& outline_of(const Code& code) { return outlines.at(&code); }

const std::set<std::string>& names_listed() { return listed_names; }

std::string instructions_of(const Code& code) {
  std::string lines = "\n";
  for (const Outline::Entry& entry : outline_of(code).instructions) {
    const std::string text = instruction_text(code, outline_of(code), entry);
    listed_names.insert(text.substr(0, text.find_first_of(". ")));
    lines += fmt::format("{:>4}  {}\n", entry.offset, text);
  }
  return lines;
}

}  // namespace testing
}  // namespace peep::vm
