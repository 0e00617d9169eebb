// The VM's flags as HotSpotDiagnosticMXBean and the JDK's tools show them: those that Peep honours, and those that
// libraries read in order to size objects.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace peep::vm {

// Whether the last -XX:+NAME or -XX:-NAME among the arguments has a plus.
bool given_switch(std::string_view name, bool by_default);

inline bool is_attach_disabled() { return given_switch("DisableAttachMechanism", false); }
inline bool starts_attach_listener() { return given_switch("StartAttachListener", false); }

// In HotSpot's words.
struct FlagText {
  static constexpr std::string_view kSwitchType = "bool", kDefaultOrigin = "default";

  std::string_view name;
  std::string_view type;
  std::string value;
  std::string_view origin;
  bool is_writable = false;
};
std::vector<FlagText> flags_as_text();

// Throws std::runtime_error that says why it cannot.
void set_flag_for_tool(std::string_view name, std::string_view value);

}  // namespace peep::vm
