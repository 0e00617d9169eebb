#include "tools/launcher/launcher.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "stats/plumbing/environment.h"
#include "tools/launcher/source_compiler.h"
#include "tools/launcher/text_locale.h"
#include "tools/plumbing/locations.h"

namespace peep::tools {
namespace {

// The launcher also takes an existing App.JAVA for a source file, and would compile it on Peep, where that is counted.
bool needs_compiling(JavaCommandLine java) {
  if (java.runs_source_file()) return true;
  std::error_code unreachable;
  if (java.program.empty() || !std::filesystem::exists(java.program.front(), unreachable)) return false;
  for (char& c : java.program.front()) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return java.runs_source_file();
}

// Peep's own options are left out: the VM takes them as bytes, and watching must not change the run.
bool names_are_ascii(const JavaCommandLine& java) {
  std::error_code folder_is_gone;
  return std::ranges::all_of(java.words(), is_ascii) &&
         is_ascii(stats::environment_variable("CLASSPATH").value_or("")) &&
         is_ascii(std::filesystem::current_path(folder_is_gone).native());
}

}  // namespace

Command prepare_launch(const Jdk& jdk, const Command& vm_options, JavaCommandLine java) {
  if (const auto library = vm_folder() / "libjvm.so"; !std::filesystem::exists(library)) {
    throw std::runtime_error("the VM is missing: there is no " + library.string() + " (./dev build makes it)");
  }
  bool source_is_ascii = true;
  if (needs_compiling(java)) {
    source_is_ascii = SourceCompiler(jdk, api_jar(), ClassCache::standard_places()).substitute_classes(java).is_ascii;
  }
  // Any other program keeps its locale, and so behaves as it does on `java`.
  if (!(source_is_ascii && names_are_ascii(java)) && locale_is_ascii()) setenv("LC_ALL", kUtf8Locale, 1);

#ifdef PEEP_PRELOAD
  // A VM never frees what it needs until exit.
  setenv("ASAN_OPTIONS", "detect_leaks=0", 0);
  setenv("LD_PRELOAD", PEEP_PRELOAD, 1);
#endif
  return Command{jdk.java(), "-XXaltjvm=" + vm_folder().string()} + vm_options + java.words();
}

}  // namespace peep::tools
