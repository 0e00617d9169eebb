// The words of a jcmd command. A command takes those that it knows, and any that is left is an error.
// Everything here throws std::runtime_error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace peep::vm::attach {

class JcmdArguments {
 public:
  // Splits at white space outside single or double quotes.
  explicit JcmdArguments(std::string_view line);

  // NAME=VALUE, or NAME alone for an empty value.
  std::optional<std::string> take_option(std::string_view name);
  // NAME, NAME=true or NAME=false.
  bool take_switch(std::string_view name);

  // The first that is left, so options are taken before these.
  std::optional<std::string> take_word();
  std::string require_word(std::string_view name);

  void expect_no_more() const;

 private:
  std::vector<std::string> words_;
};

}  // namespace peep::vm::attach
