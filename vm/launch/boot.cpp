#include "vm/launch/boot.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <stdexcept>

#include "stats/plumbing/text.h"
#include "vm/host/jni/libraries.h"
#include "vm/host/waiting/watchdog.h"
#include "vm/jdk/common/boot_path.h"
#include "vm/jdk/common/management/jmx_agent.h"
#include "vm/jdk/common/start_up.h"
#include "vm/launch/arguments.h"
#include "vm/launch/build_tools.h"
#include "vm/launch/c_heap.h"
#include "vm/launch/instruments.h"
#include "vm/runtime/calls/call.h"
#include "vm/runtime/events.h"
#include "vm/runtime/exceptions/backtrace.h"
#include "vm/runtime/exceptions/raise.h"
#include "vm/runtime/heap/strings.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/environment.h"
#include "vm/runtime/process/log.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/threads/lifecycle.h"

namespace peep::vm {
namespace {

// Returning to the launcher instead would have it add two misleading lines.
template <class Step>
void or_exit(int status, Step step) {
  try {
    step();
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "peep: {}\n", stats::escape_for_terminal(error.what()));
    events::giving_up(error.what());
    _exit(status);
  }
}

// The class library may be too broken to print it.
void print_boot_failure(Object* failure) {
  fmt::print(stderr, "Error occurred during initialization of VM\n");
  for (Object* previous = nullptr; failure != nullptr && failure != previous;
       previous = std::exchange(failure, failure->get(throwable_cause))) {
    Object* message = failure->get(throwable_message);
    fmt::print(stderr, "{}{}: {}\n", previous != nullptr ? "Caused by: " : "", failure->cls().java_name(),
               message != nullptr ? stats::escape_for_terminal(string_text(message)) : "");
    for (const Position position : recorded_trace(failure)) fmt::print(stderr, "{}", format_position(position));
  }
}

}  // namespace

bool boot(const std::vector<std::string>& arguments) {
  constexpr int kWrongCall = 2;
  tell_build_tool_of_failures(arguments);
  or_exit(EXIT_FAILURE, [&] { options() = parse_options(arguments); });
  or_exit(kWrongCall, [] {
    enable_logging(options().peep.log);
    configure_instruments();
  });
  if (options().is_heap_cut_to_limit) events::outside_influence("memory limit");
  if (options().peep.seed) reseed(*options().peep.seed);
  or_exit(EXIT_FAILURE, [] {
    create_heap(options().heap);
    restore_native_reserve();
    open_boot_path();
    attach_thread();
    start_instruments();
  });
  load_java_library();
  back_c_heap_with_huge_pages();
  bool started = false;
  const auto start = [&] {
    if (!start_class_library()) return;
    events::library_started.with_allocation_allowed();
    jmx_agent::start_if_asked();
    started = true;
  };
  if (!attempt(start)) print_boot_failure(take_exception());
  if (started) {
    events::program_beginning();
  } else {
    events::giving_up("the class library did not start");
    finish();
  }
  return started;
}

void shut_down() {
  // With the heap full there may be no thread object and no hooks, but the counters are still wanted.
  const auto try_to = [](auto step) {
    if (!attempt(step)) take_exception();
  };
  try_to([] { construct_attached_thread("DestroyJavaVM"); });
  await_other_threads();
  watchdog::enter(watchdog::Phase::shutdown_hooks);
  events::hooks_beginning();
  try_to([] { call(run_shutdown_hooks); });
  events::program_ending(EXIT_SUCCESS);
  // The launcher would exit with the program's status.
  if (!finish()) std::exit(EXIT_FAILURE);
}

}  // namespace peep::vm
