#include "tools/launcher.h"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "tools/jdk.h"
#include "tools/locations.h"
#include "tools/source_compiler.h"

namespace peep::tools {

Command prepare_launch(const Command& vm_options, JavaCommandLine java) {
  if (const auto library = library_folder() / "libjvm.so"; !std::filesystem::exists(library)) {
    throw std::runtime_error("the VM is missing: there is no " + library.string() + " (./dev build makes it)");
  }
  const Jdk jdk = find_jdk17();
  if (java.runs_source_file()) SourceCompiler(jdk, api_jar(), cache_folder() / "classes").substitute_classes(java);

  Command command = {jdk.java(), "-XXaltjvm=" + library_folder().string()};
  for (const Command& part : {vm_options, java.words()}) command.insert(command.end(), part.begin(), part.end());
#ifdef PEEP_PRELOAD
  // A VM never frees what it needs until exit.
  setenv("ASAN_OPTIONS", "detect_leaks=0", 0);
  setenv("LD_PRELOAD", PEEP_PRELOAD, 1);
#endif
  return command;
}

}  // namespace peep::tools
