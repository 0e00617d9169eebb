#include "vm/instruments/debugger/wire/transport.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "stats/plumbing/numbers.h"

namespace peep::vm::debugger {
namespace {

constexpr std::pair<std::string_view, bool Transport::*> kSwitches[] = {
    {"server", &Transport::is_server},
    {"suspend", &Transport::suspends},
    {"quiet", &Transport::is_quiet},
    {"includevirtualthreads", &Transport::lists_virtual_threads}};
constexpr std::string_view kUnsupportedOptions[] = {"allow", "launch", "onjcmd", "onthrow", "onuncaught"};

[[noreturn]] void refuse_option(std::string_view option, std::string_view why) {
  throw std::runtime_error(fmt::format("the debugger's option '{}': {}", option, why));
}

void set_address(Transport& transport, std::string_view address) {
  const size_t colon = address.rfind(':');
  const std::optional<uint16_t> port = stats::parse_integer<uint16_t>(address.substr(colon + 1));
  if (!port) {
    throw std::runtime_error(
        fmt::format("a debugger's address is PORT or HOST:PORT, with a port up to 65535, and not '{}'", address));
  }
  transport.port = *port;
  if (colon == std::string_view::npos) return;
  const std::string_view host = address.substr(0, colon);
  if (!host.empty() && host != "localhost") transport.host = host == "*" ? "0.0.0.0" : host;
}

void set_option(Transport& transport, std::string_view option) {
  const std::string_view name = option.substr(0, option.find('='));
  const std::string_view value = option.substr(std::min(option.size(), name.size() + 1));
  const auto* known = std::ranges::find(kSwitches, name, [](const auto& entry) { return entry.first; });
  if (known != std::end(kSwitches)) {
    if (value != "y" && value != "n") refuse_option(option, "expected y or n");
    transport.*known->second = value == "y";
  } else if (name == "address") {
    set_address(transport, value);
  } else if (name == "timeout") {
    transport.timeout_millis = stats::parse_integer<int32_t>(value).value_or(-1);
    if (transport.timeout_millis < 0) refuse_option(option, "expected milliseconds");
  } else if (name == "transport") {
    if (value != "dt_socket") refuse_option(option, "Peep has only dt_socket");
  } else if (std::ranges::count(kUnsupportedOptions, name) == 0) {
    refuse_option(option, "expected transport, server, suspend, address, timeout, quiet or includevirtualthreads");
  } else if (value != "n") {
    refuse_option(option, "Peep does not support it");
  }
}

}  // namespace

Transport Transport::from_agent_arguments(std::string_view arguments) {
  Transport transport;
  bool has_transport = false;
  std::istringstream options{std::string(arguments)};
  for (std::string option; std::getline(options, option, ',');) {
    set_option(transport, option);
    has_transport |= option.starts_with("transport=");
  }
  if (!has_transport) throw std::runtime_error("-agentlib:jdwp needs transport=dt_socket");
  if (!transport.is_server && transport.port == 0) {
    throw std::runtime_error("-agentlib:jdwp needs server=y, or the address of a debugger that is listening");
  }
  return transport;
}

Transport Transport::listening_at(std::string_view address) {
  Transport transport{.is_server = true};
  set_address(transport, address);
  return transport;
}

}  // namespace peep::vm::debugger
