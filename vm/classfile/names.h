// The names that the JVM Specification itself fixes, for the parser and the verifier, which work without a VM.
// vm/jdk/ has every other name of the class library.
#pragma once

#include <string_view>

namespace peep::vm::names {

constexpr std::string_view kObject = "java/lang/Object";
constexpr std::string_view kString = "java/lang/String";
constexpr std::string_view kClass = "java/lang/Class";
constexpr std::string_view kThrowable = "java/lang/Throwable";
constexpr std::string_view kCloneable = "java/lang/Cloneable";
constexpr std::string_view kSerializable = "java/io/Serializable";
constexpr std::string_view kMethodHandle = "java/lang/invoke/MethodHandle";
constexpr std::string_view kMethodType = "java/lang/invoke/MethodType";

constexpr std::string_view kObjectDescriptor = "Ljava/lang/Object;";
constexpr std::string_view kStringDescriptor = "Ljava/lang/String;";
constexpr std::string_view kClassDescriptor = "Ljava/lang/Class;";

// Object's method, which is public in arrays.
constexpr std::string_view kClone = "clone";

// What a fault in a class file is thrown as.
constexpr std::string_view kClassFormatError = "java/lang/ClassFormatError";
constexpr std::string_view kNoClassDefFoundError = "java/lang/NoClassDefFoundError";
constexpr std::string_view kUnsupportedClassVersionError = "java/lang/UnsupportedClassVersionError";
constexpr std::string_view kVerifyError = "java/lang/VerifyError";

}  // namespace peep::vm::names
