// Nettle, the cryptographic library. It is loaded on first use, and privately: see vm/CMakeLists.txt.
#pragma once

#include <nettle/version.h>

// The function or the table that Nettle's headers declare under this name. Ends the VM if the library is missing.
#define PEEP_NETTLE(name)                                                                                    \
  (*[] {                                                                                                     \
    static auto* const address = reinterpret_cast<decltype(&nettle_##name)>(nettle_symbol("nettle_" #name)); \
    return address;                                                                                          \
  }())

namespace peep::vm {

static_assert(NETTLE_VERSION_MAJOR == 3 && NETTLE_VERSION_MINOR >= 6, "those are the versions of libnettle.so.8");

void* nettle_symbol(const char* name);

}  // namespace peep::vm
