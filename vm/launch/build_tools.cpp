// Gradle shows what a VM writes on standard error. Surefire 2 hides both streams in a file, and shows only the events
// of its own protocol, which it reads from standard output.
#include "vm/launch/build_tools.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "stats/plumbing/utf8.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/causes.h"
#include "vm/runtime/library.h"

namespace peep::vm {
namespace {

// The JDK prints some reasons by itself, such as a missing module, and tells the VM only that it has failed.
std::string last_exception_of_start;

// One that says no more than its class may be reflection's wrapper of the one before, as when an agent fails.
void note_exception_of_start(Object* thrown) {
  static std::string previous;
  const std::string text = describe_with_causes(thrown);
  const bool is_bare = text == thrown->cls().java_name() && !previous.empty();
  last_exception_of_start = is_bare ? text + ", after " + previous : text;
  previous = text;
}

// Surefire and Failsafe run a jar of this name, or else the class that it would run.
bool runs_surefire(std::string_view argument) {
  if (!argument.starts_with(fmt::format("-D{}=", library::command_property()))) return false;
  return argument.find("/surefirebooter") != std::string_view::npos ||
         argument.find("=org.apache.maven.surefire.booter.ForkedBooter") != std::string_view::npos;
}

std::string as_surefire_field(std::string_view text) {
  std::string field;
  for (const char16_t c : stats::decode_utf8(text)) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '\\' && c != ',';
    field += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:04X}", static_cast<unsigned>(c));
  }
  return field;
}

// The event is "an error in the fork", and its fields are a message, a short trace and a whole one.
void tell_surefire(std::string_view reason) {
  std::string text = "peep: " + stats::escape_for_terminal(reason);
  if (!last_exception_of_start.empty())
    text += "\nThe last exception was " + stats::escape_for_terminal(last_exception_of_start);
  const std::string field = as_surefire_field(text);
  stats::write_all(STDOUT_FILENO, fmt::format("X,0,{0},{0},{0}\n", field));
  // Once the process has ended, Surefire drops the events that it has not yet handled, and it acknowledges none.
  std::this_thread::sleep_for(std::chrono::seconds(1));
}

}  // namespace

void tell_build_tool_of_failures(const std::vector<std::string>& arguments) {
  if (std::ranges::none_of(arguments, runs_surefire)) return;
  events::giving_up.listen(tell_surefire);
  events::thrown.listen(note_exception_of_start);
  events::program_beginning.listen([] {
    events::thrown.listen(note_exception_of_start, false);
    last_exception_of_start.clear();
  });
}

}  // namespace peep::vm
