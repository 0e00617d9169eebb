#include "vm/instruments/attach/settings_views.h"

#include <fmt/core.h>

#include "stats/plumbing/text.h"
#include "vm/instruments/attach/hotspot_text.h"
#include "vm/jdk/common/management/flags.h"
#include "vm/jdk/common/properties.h"
#include "vm/runtime/process/options.h"

namespace peep::vm::attach {
namespace {

std::string as_stored(std::u16string_view chars, bool is_key) {
  constexpr std::u16string_view kControls = u"\t\n\r\f", kPunctuation = u"\\=:#!";
  std::string text;
  for (const char16_t c : chars) {
    if (const size_t control = kControls.find(c); control != std::u16string_view::npos) {
      text += {'\\', "tnrf"[control]};
    } else if (c < ' ' || c > '~') {
      text += fmt::format("\\u{:04X}", static_cast<unsigned>(c));
    } else {
      const bool would_be_skipped = c == ' ' && (is_key || text.empty());
      if (would_be_skipped || kPunctuation.find(c) != std::u16string_view::npos) text += '\\';
      text += static_cast<char>(c);
    }
  }
  return text;
}

std::string as_option(const FlagText& flag) {
  if (flag.type == FlagText::kSwitchType) return fmt::format("-XX:{}{}", flag.value == "true" ? '+' : '-', flag.name);
  return fmt::format("-XX:{}={}", flag.name, stats::escape_for_terminal(flag.value));
}

}  // namespace

std::string properties_view(const PropertyMap& properties) {
  std::string text = programs_date("#%a %b %d %H:%M:%S %Z %Y\n");
  for (const auto& [key, value] : properties) text += as_stored(key, true) + "=" + as_stored(value, false) + "\n";
  return text;
}

std::string flag_view(const std::string& name) {
  for (const FlagText& flag : flags_as_text()) {
    if (flag.name == name) return as_option(flag) + "\n";
  }
  return fmt::format("no such flag '{}'\n", stats::escape_for_terminal(name));
}

std::string changed_flags_view() {
  std::string text;
  for (const FlagText& flag : flags_as_text()) {
    if (flag.origin != FlagText::kDefaultOrigin) text += as_option(flag) + " ";
  }
  return text + "\n";
}

std::string flag_table_view() {
  std::string text = "[Global flags]\n";
  for (const FlagText& flag : flags_as_text()) {
    text +=
        fmt::format("{:>9} {:40} = {:30} {:>20} {{{}}}\n", flag.type, flag.name, stats::escape_for_terminal(flag.value),
                    flag.is_writable ? "{manageable}" : "{product}", flag.origin);
  }
  return text;
}

Answer change_flag(const std::string& name, const std::string& value) {
  set_flag_for_tool(name, value);
  return {.intervention = "VM.set_flag " + name};
}

std::string command_line_view() {
  std::string text = "VM Arguments:\n";
  const std::string arguments = properties::joined_arguments();
  if (!arguments.empty()) text += fmt::format("jvm_args: {} \n", stats::escape_for_terminal(arguments));
  return text + fmt::format("java_command: {}\njava_class_path (initial): {}\nLauncher Type: SUN_STANDARD\n",
                            stats::escape_for_terminal(options().java_command()),
                            stats::escape_for_terminal(properties::given(properties::kClassPath)));
}

}  // namespace peep::vm::attach
