// What the surveys have had to translate, each later run would too. So the lanes do it once. That is only for a test,
// since it is invisible only where a first call costs the time slice what any other does.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace peep::vm::explore {

// In a new fork. It goes by addresses, which are the same in every lane for a class that is older than the fork.
void note_translations();
const std::vector<uintptr_t>& noted_translations();

void translate_methods(std::span<const uintptr_t> methods);

}  // namespace peep::vm::explore
