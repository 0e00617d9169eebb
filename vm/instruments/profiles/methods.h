// Methods and classes as profiles know them: by name, so that a record outlives its class.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace peep::vm {

struct Class;
struct Origin;
struct Method;

using MethodId = int32_t;
constexpr MethodId kNoMethod = -1;
// These stand for no real method.
constexpr MethodId kFramesLeftOut = 0;
constexpr MethodId kGeneratedCode = 1;  // a lambda's proxy or a method handle's adapter
constexpr MethodId kCollector = 2;
constexpr MethodId kStartedThreads = 3;

struct MethodRecord {
  std::string owner, name, descriptor, file;
  const Origin* origin = nullptr;
  bool is_in_focus = false;
  bool is_linkage = false;
  bool runs_agent = false;
  uint32_t loaded_copies = 0;  // several loaders may each have the class

  std::string qualified_name() const { return owner.empty() ? name : owner + "." + name; }
};

MethodId method_id(const Method& method);
const MethodRecord& method_record(MethodId id);

// After the focus has changed.
void review_focus_of_methods();
void forget_methods_of(const Class& cls);

// A class's name as source code spells it, less the serial numbers that generated classes have.
std::string stable_name(const Class& cls);

using NameId = uint32_t;
NameId name_id(const std::string& name);
const std::string& name_text(NameId id);

}  // namespace peep::vm
