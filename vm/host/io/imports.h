// Rewriting a loaded library's global offset table. Defining `read` in libjvm.so would not do, since libc comes
// first in every library's search order.
#pragma once

#include <link.h>

#include <span>
#include <string_view>
#include <vector>

namespace peep::vm {

struct Replacement {
  template <class Function>
  Replacement(std::string_view symbol, Function* function)
      : symbol(symbol), function(reinterpret_cast<void*>(function)) {}

  std::string_view symbol;
  void* function;
};

// Makes the library call these functions in place of those that it imports under their names.
void replace_imports(const link_map& library, std::span<const Replacement> replacements);

// The names of the libraries that it was linked with.
std::vector<const char*> needed_libraries(const link_map& library);

}  // namespace peep::vm
