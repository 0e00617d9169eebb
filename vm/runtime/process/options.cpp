#include "vm/runtime/process/options.h"

#include <dlfcn.h>

#include <filesystem>

#include "vm/runtime/library.h"

namespace peep::vm {

std::string Options::java_command() const {
  std::string command;
  for (const auto& [name, value] : properties) {
    if (name == library::command_property()) command = value;
  }
  return command;
}

std::string file_beside_vm(const std::string& name) {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&file_beside_vm), &library);
  return std::filesystem::path(library.dli_fname).replace_filename(name);
}

Options& options() {
  static Options& running = *new Options;
  return running;
}

}  // namespace peep::vm
