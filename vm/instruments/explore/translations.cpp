#include "vm/instruments/explore/translations.h"

#include <unordered_set>

#include "interp/translate/translation.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/classes/loader.h"
#include "vm/runtime/engine.h"
#include "vm/runtime/events.h"

namespace peep::vm::explore {
namespace {

struct Translated : std::vector<uintptr_t> {};

}  // namespace

void note_translations() {
  events::translating.listen([](Translation& translation) {
    lasting<Translated>().push_back(reinterpret_cast<uintptr_t>(&translation.method()));
  });
}

const std::vector<uintptr_t>& noted_translations() { return lasting<Translated>(); }

void translate_methods(std::span<const uintptr_t> methods) {
  assert(engine::leaf_call_cost == 1);
  const std::unordered_set<uintptr_t> wanted(methods.begin(), methods.end());
  for_each_class([&](Class& cls) {
    if (cls.state < Class::State::linked) return;
    for (Method& method : cls.methods) {
      const bool has_code = !method.is(acc::kNative | acc::kAbstract);
      if (has_code && wanted.contains(reinterpret_cast<uintptr_t>(&method))) engine::translate_ahead(method);
    }
  });
}

}  // namespace peep::vm::explore
