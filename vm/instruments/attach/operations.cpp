#include "vm/instruments/attach/operations.h"

#include <fmt/core.h>

#include <stdexcept>

#include "vm/instruments/attach/agent_loading.h"
#include "vm/instruments/attach/heap_views.h"
#include "vm/instruments/attach/jcmd.h"
#include "vm/instruments/attach/settings_views.h"
#include "vm/instruments/attach/thread_view.h"
#include "vm/instruments/threads/thread_dump.h"

namespace peep::vm::attach {
namespace {

// As on HotSpot, the default is the live objects.
bool wants_live_only(std::string_view word) {
  if (word.empty() || word == "-live" || word == "-all") return word != "-all";
  throw std::runtime_error(fmt::format("expected -live or -all, not '{}'", word));
}

// The letters come as "-e -l", or in any other order.
Answer dump_threads(std::string_view letters) {
  return {thread_view({.with_synchronizers = letters.find('l') != std::string_view::npos,
                       .is_extended = letters.find('e') != std::string_view::npos})};
}

Answer inspect_heap(std::string_view which, const std::string& path) {
  const std::string histogram = class_histogram(wants_live_only(which));
  return {path.empty() ? histogram : save_histogram(histogram, path)};
}

}  // namespace

Answer perform(const Operation& operation) {
  const std::string_view name = operation.name;
  const std::string first(operation.arguments[0]), second(operation.arguments[1]), third(operation.arguments[2]);
  if (name == "jcmd") return run_jcmd(first);
  if (name == "threaddump") return dump_threads(first);
  if (name == "inspectheap") return inspect_heap(first, second);
  if (name == "dumpheap")
    return heap_dump({.path = first, .live_only = wants_live_only(second), .compress = !third.empty()});
  if (name == "properties") return {properties_view(live_system_properties())};
  if (name == "agentProperties") return {properties_view(live_agent_properties())};
  if (name == "printflag") return {flag_view(first)};
  if (name == "setflag") return change_flag(first, second);
  if (name == "load") return load_agent(first, second == "true", third);
  if (name != "datadump") throw std::runtime_error(fmt::format("Operation {} not recognized!", name));
  print_thread_dump();
  return {};
}

}  // namespace peep::vm::attach
