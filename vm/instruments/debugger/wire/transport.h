// How the debugger and the VM find each other.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace peep::vm::debugger {

struct Transport {
  // Each throws std::runtime_error, which says what is wrong.
  static Transport from_agent_arguments(std::string_view arguments);
  // PORT or HOST:PORT.
  static Transport listening_at(std::string_view address);

  std::string host = "127.0.0.1";
  uint16_t port = 0;  // 0 for a free one
  bool is_server = false;
  bool suspends = true;
  bool is_quiet = false;
  bool lists_virtual_threads = false;
  int32_t timeout_millis = 0;  // for the first debugger; 0 for none
};

}  // namespace peep::vm::debugger
