// The thread dump, in the format of jstack. As there, virtual threads appear only while mounted or deadlocked.
#pragma once

#include <string>

namespace peep::vm::attach {

struct ThreadViewOptions {
  bool with_synchronizers = false;
  bool is_extended = false;
};
std::string thread_view(ThreadViewOptions options);

}  // namespace peep::vm::attach
