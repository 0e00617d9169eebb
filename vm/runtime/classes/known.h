// Classes and members of the JDK that the VM uses by name. Declare one beside the code that needs it:
//
//   constinit KnownField<int32_t> priority{"java/lang/Thread", "priority"};
//
// Each is looked up on first use, which neither allocates on the Java heap nor initialises the class.
// One that this JDK lacks is a fatal error.
#pragma once

#include <cstdint>
#include <string_view>

namespace peep::vm {

struct Class;
struct Field;
struct Method;

Class& find_known_class(std::string_view name);
Field& find_known_field(std::string_view owner, std::string_view name);
Method& find_known_method(std::string_view owner, std::string_view name, std::string_view descriptor);
uint32_t find_known_offset(std::string_view owner, std::string_view name);

class KnownClass {
 public:
  constexpr explicit KnownClass(const char* name) : name_(name) {}

  Class& operator*() const { return *(class_ != nullptr ? class_ : class_ = &find_known_class(name_)); }
  Class* operator->() const { return &**this; }

 private:
  const char* name_;
  mutable Class* class_ = nullptr;
};

// An instance field. T is a primitive (bool for boolean), Object* or Array*.
template <class T>
class KnownField {
 public:
  constexpr KnownField(const char* owner, const char* name) : owner_(owner), name_(name) {}

  uint32_t offset() const { return offset_ != 0 ? offset_ : offset_ = find_known_offset(owner_, name_); }

 private:
  const char* owner_;
  const char* name_;
  mutable uint32_t offset_ = 0;
};

class KnownMethod {
 public:
  // The descriptor can be left out when the name is not overloaded.
  constexpr KnownMethod(const char* owner, const char* name, const char* descriptor = "")
      : owner_(owner), name_(name), descriptor_(descriptor) {}

  Method& operator*() const {
    return *(method_ != nullptr ? method_ : method_ = &find_known_method(owner_, name_, descriptor_));
  }

 private:
  const char* owner_;
  const char* name_;
  const char* descriptor_;
  mutable Method* method_ = nullptr;
};

inline constinit KnownClass object_class{"java/lang/Object"};
inline constinit KnownClass string_class{"java/lang/String"};
inline constinit KnownClass class_class{"java/lang/Class"};
inline constinit KnownClass thread_class{"java/lang/Thread"};

}  // namespace peep::vm
