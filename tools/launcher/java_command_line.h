#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace peep::tools {

// One option of the `java` launcher.
struct JavaOption {
  std::vector<std::string> words;  // As typed: {"-Xmx64m"}, {"-cp", "lib"} or {"--class-path=lib"}.

  std::string_view name() const;
  std::string value() const;
};

// The arguments of the `java` launcher, divided as the launcher divides them.
struct JavaCommandLine {
  std::vector<JavaOption> options;
  // What to run (a class, a jar, a source file, `-m MODULE` or an @argfile), then the program's own arguments.
  std::vector<std::string> program;

  // Not for a script, which --source runs under any other name: the JDK's launcher compiles that itself.
  bool runs_source_file() const;
  // Removes every class path option, and returns the value of the last.
  std::optional<std::string> take_class_path();
  std::vector<std::string> words() const;
};

struct RunArguments {
  std::vector<std::string> peep;
  JavaCommandLine java;
};

// PORT or HOST:PORT, which the name of a class, a package or a test never is.
bool is_debug_address(std::string_view word);

enum class Operands : bool { program, names };

// Divides what follows `peep run`. Peep's options may be mixed with the launcher's, and end at `--` or at the name of
// what to run. An unknown long option counts as Peep's, so that a misspelling is reported as one.
// With Operands::names, such as those of tests, options may also follow them, and `program` gets the names.
// `takes_value` says whether one of Peep's options is followed by a value. --debug gets its default if it has none.
RunArguments split_run_arguments(const std::vector<std::string>& arguments,
                                 const std::function<bool(const std::string&)>& takes_value,
                                 Operands operands = Operands::program);

}  // namespace peep::tools
