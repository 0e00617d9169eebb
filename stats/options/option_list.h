// The one list of Peep's own options. `peep run` takes each as --NAME and hands it to the VM as -Xpeep:NAME.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "stats/options/peep_options.h"

namespace peep::stats {

// The one that IDEs and Maven suggest.
inline constexpr std::string_view kDefaultDebugPort = "5005";

// The kinds of value. Each names the member that it sets.
struct FlagValue {
  bool PeepOptions::*member;
};

struct NumberValue {
  std::variant<int32_t PeepOptions::*, std::optional<uint64_t> PeepOptions::*> member;
  bool may_be_zero = false;
  uint64_t largest = 0;  // in the -Xpeep form; `peep run` stops a positive number at INT32_MAX
  bool is_port = false;
};

// The VM keeps the last one given.
struct TextValue {
  std::string PeepOptions::*member;
  bool has_commas = false;    // `peep run` joins its repetitions with commas
  bool may_be_empty = false;  // in the -Xpeep form
};

// Repeated, or separated by commas.
struct ListValue {
  std::vector<std::string> PeepOptions::*member;
};

struct OptionDeclaration {
  std::string_view name;
  std::string_view placeholder;  // for the value, in the help
  std::variant<FlagValue, NumberValue, TextValue, ListValue> value;
  std::string_view help;     // empty if the option is only for Peep's tools to give, and so not one of `peep run`
  std::string_view needs{};  // an earlier option, without which `peep run` refuses this one
};

// In the order of the help.
std::span<const OptionDeclaration> option_list();

}  // namespace peep::stats
