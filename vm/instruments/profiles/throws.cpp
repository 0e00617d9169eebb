// A throw is counted at once as one that nothing caught, and moves to another row when a handler does.
#include "vm/instruments/profiles/throws.h"

#include <algorithm>
#include <utility>

namespace peep::vm {

void note_throw(const Class& cls) {
  auto& rows = lasting<ThrowRows>();
  const uint32_t row = rows.number_of({current_place(), name_id(stable_name(cls))});
  ++rows.at(row).value;
  current_thread->throw_row = row + 1;
}

void note_catch(const Code& code, const Code::Catch& handler) {
  const Method& method = *code.scopes[0].method;
  const uint16_t bci = std::ranges::lower_bound(code.sites, handler.target, {}, &Code::Site::offset)->bci;
  const bool only_unlocks = bci == 0 && method.is(acc::kSynchronized);
  if (only_unlocks || current_thread->throw_row == 0) return;

  auto& rows = lasting<ThrowRows>();
  auto& [uncaught, count] = rows.at(std::exchange(current_thread->throw_row, 0) - 1);
  --count;
  ++rows[{uncaught.place, uncaught.cls, method_id(method), charged_line(method, bci)}];
}

}  // namespace peep::vm
