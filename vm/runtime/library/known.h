// Classes and members of the class library that Peep uses by name. Define one at namespace scope, under vm/jdk/:
//
//   const KnownField<int32_t> priority{"java/lang/Thread", "priority"};
//   const KnownMethod<void(Object*, int32_t)> set_priority{"java/lang/Thread", "setPriority", "(I)V"};
//
// Each is looked up on first use, which loads the class, but neither allocates on the Java heap nor initialises it.
// One that this JDK lacks, or has in another form, is a fatal error. tests/jdk/ checks them all in advance.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <type_traits>
#include <vector>

#include "vm/runtime/library/expectation.h"

namespace peep::vm {

struct Class;
struct Field;
struct Method;

class Known : public Expectation {
 public:
  Known(const Known&) = delete;
  Known& operator=(const Known&) = delete;

  // Every one that is defined.
  static std::vector<Expectation> all();

 protected:
  Known(Kind what, ClassName owner_name, std::string_view member_name = {}, std::string_view type = {});

  Class& find_owner() const;
  [[gnu::cold]] Field& find_field() const;
  [[gnu::cold]] Method& find_method() const;
  [[gnu::cold]] uint32_t find_offset() const;
  [[gnu::cold]] std::byte* find_static_address() const;

 private:
  const Known* next_;
};

// Ends the process unless the JDK's member is there, and as expected.
void require_as_expected(const Expectation& expectation, const MemberInfo* member);

class KnownClass : public Known {
 public:
  explicit KnownClass(ClassName class_name) : Known(Kind::class_, class_name) {}

  Class& operator*() const { return *(class_ != nullptr ? class_ : class_ = &find_owner()); }
  Class* operator->() const { return &**this; }
  void load() const { static_cast<void>(**this); }

  // For a class in a module that a JDK can be without. Null if it is.
  Class* if_present() const;

  // These three load nothing.
  std::string_view internal_name() const { return owner; }
  Class* if_loaded() const;
  bool is(const Class& cls) const;

 private:
  mutable Class* class_ = nullptr;
};

// An instance field, whose descriptor begins with `type`.
class KnownOffset : public Known {
 public:
  KnownOffset(ClassName class_name, std::string_view field_name, std::string_view type, Kind what = Kind::field)
      : Known(what, class_name, field_name, type) {}

  uint32_t offset() const { return offset_ != 0 ? offset_ : offset_ = find_offset(); }

 private:
  mutable uint32_t offset_ = 0;
};

// T is a primitive, Object* or Array*.
template <class T>
class KnownField : public KnownOffset {
 public:
  KnownField(ClassName class_name, std::string_view field_name, Kind what = Kind::field)
      : KnownOffset(class_name, field_name, JavaType<T>::kDescriptor, what) {}
  // For an array whose elements Peep reads or writes, such as "[B" or "[L".
  KnownField(ClassName class_name, std::string_view field_name, std::string_view type)
      : KnownOffset(class_name, field_name, type) {
    static_assert(std::is_same_v<T, Array*>);
  }
};

template <class T>
class KnownStatic : public Known {
 public:
  KnownStatic(ClassName class_name, std::string_view field_name)
      : Known(Kind::static_field, class_name, field_name, JavaType<T>::kDescriptor) {}

  T get() const {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(object_at(*static_cast<Ref*>(address())));
    } else {
      return *static_cast<T*>(address());
    }
  }

  void set(T value) const {
    static_assert(!std::is_pointer_v<T>, "a reference would need Class::set_root");
    *static_cast<T*>(address()) = value;
  }

 private:
  void* address() const { return address_ != nullptr ? address_ : address_ = find_static_address(); }

  mutable void* address_ = nullptr;
};

// A method for calls/call.h. The function type begins with the receiver, if there is one.
template <class Function>
class KnownMethod;

template <class Result, class... Types>
class KnownMethod<Result(Types...)> : public Known {
 public:
  // Does not compile unless it agrees with the function type.
  struct Descriptor {
    consteval Descriptor(const char* literal) : text(literal), is_static(parameter_count(text) == sizeof...(Types)) {
      if (!kSignature<Result, Types...>.fits_wholly(is_static ? "" : "any", text)) does_not_fit_the_function_type();
    }
    // Not constexpr, which is what stops the compiler. clang 14 leaves the check until the library is loaded.
    static void does_not_fit_the_function_type() { std::abort(); }

    std::string_view text;
    bool is_static;
  };

  KnownMethod(ClassName class_name, std::string_view method_name, Descriptor type)
      : Known(type.is_static ? Kind::static_method : Kind::method, class_name, method_name, type.text) {}

  Method& operator*() const { return *(method_ != nullptr ? method_ : method_ = &find_method()); }

 private:
  mutable Method* method_ = nullptr;
};

template <class... Types>
struct KnownConstructor : KnownMethod<void(Object*, Types...)> {
  using Base = KnownMethod<void(Object*, Types...)>;
  KnownConstructor(ClassName class_name, typename Base::Descriptor type) : Base(class_name, "<init>", type) {}
};

// A class that can be raised.
struct KnownThrowable : KnownClass {
  explicit KnownThrowable(ClassName class_name);

  KnownConstructor<> plain;
  KnownConstructor<Object*> with_message;
};

}  // namespace peep::vm
