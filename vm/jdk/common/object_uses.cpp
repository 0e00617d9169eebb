#include "vm/jdk/common/object_uses.h"

#include "vm/jdk/common/memory_model.h"
#include "vm/jdk/common/patterns.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/library.h"

namespace peep::vm::landmarks {
namespace {

const MethodPattern allocating_natives[] = {{"jdk/internal/misc/Unsafe", "allocateInstance"},
                                            {"java/lang/reflect/Array", "newArray"},
                                            {"java/lang/reflect/Array", "getLength"}};
const MethodPattern cloning_native{"java/lang/Object", "clone"};
const MethodPattern identity_natives[] = {{"java/lang/Object", "*"},
                                          {"java/lang/Thread", "holdsLock"},
                                          {"java/lang/Throwable", "fillInStackTrace"},
                                          {"*Reference", "refersTo0"},
                                          {"*Reference", "clear0"}};

const MethodPattern only_writing[] = {{"java/util/Arrays", "fill"}, {"java/lang/StringUTF16", "putChar"}};
const MethodPattern converting[] = {{"java/lang/StringLatin1", "inflate"},
                                    {"java/lang/StringUTF16", "compress"},
                                    {"java/lang/StringCoding", "implEncodeAsciiArray"},
                                    {"java/lang/StringUTF16", "getChars"},
                                    {"java/util/Base64$*", "*codeBlock"},
                                    {"com/sun/crypto/provider/*", "impl*"}};
const MethodPattern with_state[] = {{"com/sun/crypto/provider/*", "impl*"},
                                    {"sun/security/provider/*", "implCompress0"}};

}  // namespace

NativeUse use_by_native(const Method& method) {
  if (cloning_native.matches(method)) return NativeUse::clones;
  if (library::intrinsic(method) != nullptr) return NativeUse::none;
  if (memory_call(method.owner->name, {method.name, method.descriptor}).kind != MemoryCall::Kind::none)
    return NativeUse::none;
  if (matches_any(allocating_natives, method)) return NativeUse::allocates;
  return method.owner->loader->is_boot() && matches_any(identity_natives, method) ? NativeUse::identity
                                                                                  : NativeUse::keeps;
}

std::vector<size_t> parameters_read_by_intrinsic(std::string_view class_name, const NameAndType& method) {
  std::vector<size_t> read;
  if (!library::is_treated_as_native(class_name, method) || matches_any(only_writing, class_name, method)) return read;
  size_t index = 0;
  for (const std::string_view parameter : Parameters(method.descriptor)) {
    if (type_of(parameter) == Type::reference) read.push_back(index);
    ++index;
  }
  if (matches_any(converting, class_name, method)) read.resize(1);
  return read;
}

bool reads_state_of_receiver(std::string_view class_name, const NameAndType& method) {
  return matches_any(with_state, class_name, method) && library::is_treated_as_native(class_name, method);
}

}  // namespace peep::vm::landmarks
