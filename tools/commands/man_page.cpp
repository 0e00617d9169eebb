#include "tools/commands/man_page.h"

#include "tools/commands/commands.h"
#include "tools/commands/help.h"

namespace peep::tools {
namespace {

constexpr const char* kManOpening = ".TH PEEP 1 \"\" \"Peep " PEEP_VERSION R"(" "User Commands"
.SH NAME
peep \- a miniature JVM that counts everything
.SH SYNOPSIS
.B peep
.I COMMAND
.RI [ ARGUMENTS ]
.SH DESCRIPTION
Peep runs unmodified Java programs on the installed OpenJDK's class library,
and says exactly what they allocate, throw, lock and execute.
)";

constexpr const char* kManClosing = R"(.SH EXIT STATUS
A wrong call exits 2, and a failure 1.
.B peep run
exits with the program's status.
.SH ENVIRONMENT
.TP
.B JAVA_HOME
The JDK to use, if Peep runs on its version and
.B \-\-jdk
asks for no other.
Otherwise Peep tries the one that it was built with, PEEP_JDK_HOMES, PATH and
.IR /usr/lib/jvm .
.TP
.B PEEP_JDK_HOMES
The folders of more JDKs, separated by colons.
.TP
.B PEEP_DIR
Where running VMs keep their statistics and sockets, instead of
.IR \(ti/.peep .
.TP
.B XDG_CACHE_HOME
Compiled source files are kept in its folder
.IR peep ,
instead of
.IR \(ti/.cache/peep .
.SH SEE ALSO
.BR java (1)
)";

// Roff would make typographic characters of these, and a pasted example would not run.
std::string roff_line(std::string_view text) {
  std::string line = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\':
        line += "\\e";
        break;
      case '-':
        line += "\\-";
        break;
      case '\'':
        line += "\\(aq";
        break;
      case '`':
        line += "\\(ga";
        break;
      case '~':
        line += "\\(ti";
        break;
      case '^':
        line += "\\(ha";
        break;
      default:
        line += c;
    }
  }
  return line + "\n";
}

// A blank line ends a paragraph, and indented lines keep their layout.
std::string roff_footer(const std::string& footer) {
  std::string roff;
  bool starts_paragraph = true;
  bool verbatim = false;
  for (const std::string& line : CLI::detail::split(footer, '\n')) {
    if (const bool indented = line.starts_with(' '); indented != verbatim) {
      verbatim = indented;
      roff += verbatim ? ".EX\n" : ".EE\n";
    }
    if (!line.empty()) roff += (starts_paragraph ? ".PP\n" : "") + roff_line(line);
    starts_paragraph = line.empty();
  }
  return verbatim ? roff + ".EE\n" : roff;
}

std::string roff_option(const CLI::Option& option) {
  std::string roff = ".TP\n";
  if (option.get_positional()) {
    roff += ".I " + roff_line(value_name(option));
  } else {
    roff += ".B " + roff_line(CLI::detail::find_and_replace(option.get_name(false, true), ",", ", "));
    if (takes_value(&option)) roff.insert(roff.size() - 1, " \\fI" + value_name(option) + "\\fR");
  }
  return roff + roff_line(option.get_description());
}

std::string roff_command(const CLI::App& command) {
  const auto& formatter = dynamic_cast<const CLI::Formatter&>(*command.get_formatter());
  const std::string usage = formatter.make_usage(&command, "peep " + command.get_name());
  std::string roff = ".SS " + roff_line(CLI::detail::trim_copy(usage.substr(usage.find("peep"))));
  roff += roff_line(command.get_description() + ".");
  for (const std::string& alias : command.get_aliases()) roff += roff_line("Also spelled peep " + alias + ".");
  for (const CLI::Option* option : command.get_options()) {
    if (option != command.get_help_ptr() && !option->get_group().empty()) roff += roff_option(*option);
  }
  return roff + roff_footer(command.get_footer());
}

std::string man_page(const CLI::App& app) {
  std::string roff = kManOpening + roff_footer(app.get_footer());
  for (CommandGroup& group : command_groups(app)) {
    for (char& c : group.title) c = static_cast<char>(std::toupper(c));
    roff += ".SH " + roff_line(group.title);
    for (const CLI::App* command : group.commands) roff += roff_command(*command);
  }
  return roff + kManClosing;
}

}  // namespace

void add_man_page_flag(CLI::App& app) {
  const auto print = [&app] {
    stats::print_output(man_page(app));
    throw CLI::Success();
  };
  app.add_flag_callback("--man-page", print)->group("");
}

}  // namespace peep::tools
