#include "vm/jdk/common/intrinsics/nettle.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/process/spare_descriptors.h"

namespace peep::vm {

// Running the JDK's own code instead would make the counts depend on what is installed.
void* nettle_symbol(const char* name) {
  static void* const library = [] {
    const FreedDescriptors freed;
    return dlopen("libnettle.so.8", RTLD_NOW | RTLD_LOCAL);
  }();
  void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
  if (symbol == nullptr) fatal(fmt::format("digests and ciphers need Nettle (Debian's libnettle8): {}", dlerror()));
  return symbol;
}

}  // namespace peep::vm
