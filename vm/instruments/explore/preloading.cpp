#include "vm/instruments/explore/preloading.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "vm/classfile/bytecode.h"
#include "vm/instruments/explore/run.h"
#include "vm/instruments/subject/scaffolding.h"
#include "vm/jdk/common/landmarks.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/classes/dynamic.h"
#include "vm/runtime/classes/initialize.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/classes/lookup.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/boxes.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/threads/frames.h"
#include "vm/runtime/threads/linkage.h"
#include "vm/runtime/threads/thread.h"

namespace peep::vm::explore {
namespace {

// A large application is preloaded only near the code that starts the thread.
constexpr size_t kMostClasses = 400;
constexpr int kMostCallSites = 300;

template <class Action>
void try_quietly(Action action) {
  if (!attempt(action)) take_exception();
}

// The first use of a Formatter loads the locale's data, which takes longer than ten runs of a small program. So do the
// first date's time zones and names.
void format_samples(const char* pattern) {
  const Handle samples(new_array_of(*object_class, 2));
  samples.put(0, box(Type::j, {}));
  samples.put(1, box(Type::d, {}));
  call(landmarks::string_format, new_string(pattern), samples);
}

class Preloader {
 public:
  void load_all() {
    // A test's runner has warmed JUnit up.
    const auto is_programs = run->is_test ? is_subject : is_users;
    for (const Position position : CallStack(current_thread->stack)) {
      if (!run->is_test || is_subject(*position.method->owner)) add(*position.method->owner);
    }
    for_each_class([&](Class& cls) {
      if (is_programs(cls)) add(cls);
    });
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (size_t i = 0; i < classes_.size(); ++i) try_quietly([&] { prepare(*classes_[i]); });
  }

 private:
  // A loader of the program's own would run the program's code.
  void add(Class& cls) {
    const bool is_wanted = is_users(cls) || landmarks::is_concurrency_class(cls);
    if (is_wanted && !cls.is_hidden && !cls.is_array() && (cls.loader->is_boot() || cls.loader->is_permanent) &&
        classes_.size() < kMostClasses && std::ranges::count(classes_, &cls) == 0) {
      classes_.push_back(&cls);
    }
  }

  void prepare(Class& cls) {
    link(cls);
    if (run->is_test && is_users(cls) && !is_subject(cls)) return;
    if (landmarks::is_concurrency_class(cls)) initialize(cls);
    const std::shared_ptr version = cls.version;
    const ConstantPool& pool = version->pool();
    for (unsigned index = 1; index < pool.size(); ++index) {
      try_quietly([&] {
        if (pool.tag(index) == ConstantTag::class_) {
          if (Class* named = find_class(*cls.loader, pool.class_name(index))) add(*named);
        } else if (pool.tag(index) == ConstantTag::method && is_variable_access(pool, pool.member(index))) {
          link_polymorphic_call(*version, index);
        } else if (pool.tag(index) == ConstantTag::method && is_users(cls)) {
          prepare_formats(pool, pool.member(index));
        }
      });
    }
    if (is_users(cls)) link_call_sites(cls);
  }

  void prepare_formats(const ConstantPool& pool, const MemberRef& method) {
    const std::string_view owner = pool.class_name(method.class_index);
    const bool has_dates = landmarks::shows_dates(owner), has_numbers = landmarks::shows_numbers(owner, method);
    if (has_numbers && !std::exchange(has_formatted_numbers_, true)) format_samples("%d %.1f%n");
    if (has_dates && !std::exchange(has_formatted_dates_, true)) format_samples("%tc %<tp");
  }

  static bool is_variable_access(const ConstantPool& pool, const MemberRef& method) {
    return landmarks::is_variable_access(pool.class_name(method.class_index), method.name);
  }

  void link_call_sites(Class& cls) {
    if (!cls.file().attribute("BootstrapMethods")) return;
    const std::shared_ptr version = cls.version;
    for (Method& method : cls.methods) {
      if (method.is(acc::kAbstract | acc::kNative)) continue;
      const Bytes code = method.code_attribute().bytecode;
      for (uint32_t bci = 0; bci < code.size() && cls.version == version; bci += decode(code, bci).length) {
        const Bytecode bytecode = decode(code, bci);
        if (bytecode.opcode == Opcode::invokedynamic &&
            landmarks::has_harmless_bootstrap(cls.file(), bytecode.operand) && ++call_sites_ <= kMostCallSites) {
          try_quietly([&] { link_call_site(method.current_body(), bci, bytecode.operand); });
        }
      }
    }
  }

  std::vector<Class*> classes_;
  int call_sites_ = 0;
  bool has_formatted_numbers_ = false, has_formatted_dates_ = false;
};

}  // namespace

void preload() {
  const Linkage linkage;
  Preloader().load_all();
}

}  // namespace peep::vm::explore
