#include "vm/instruments/attach/agent_loading.h"

#include <stdexcept>

namespace peep::vm::attach {

Answer load_agent(const std::string& library, bool /*is_absolute*/, const std::string& /*options*/) {
  throw std::runtime_error(library + " was not loaded: Peep does not support agents");
}

}  // namespace peep::vm::attach
