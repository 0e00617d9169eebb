#include "vm/runtime/process/spare_descriptors.h"

#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>

namespace peep::vm {
namespace {

// A client's connection, a file that it asks for with its folder, and one from /proc.
std::array<int, 4> spares;
size_t spares_held = 0;
int open_scopes = 0;

void take_spares() {
  while (spares_held < spares.size() && (spares[spares_held] = eventfd(0, EFD_CLOEXEC)) >= 0) ++spares_held;
}

}  // namespace

void set_descriptors_aside() {
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
  take_spares();
}

FreedDescriptors::FreedDescriptors() {
  ++open_scopes;
  while (spares_held > 0) close(spares[--spares_held]);
}

FreedDescriptors::~FreedDescriptors() {
  if (--open_scopes == 0) take_spares();
}

}  // namespace peep::vm
