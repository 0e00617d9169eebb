#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/launcher/class_cache.h"
#include "tools/launcher/java_command_line.h"
#include "tools/launcher/jdk.h"
#include "tools/plumbing/process.h"

namespace peep::tools {

struct CompiledSource {
  std::filesystem::path classes;
  std::string main_class;
  std::string module;          // Empty unless the source tree declares one.
  std::filesystem::path root;  // Of the source tree. Empty if the file stands alone.
  bool is_ascii = true;        // Whether the text of every source file, and the name of every class, is.
};

// Compiles a program that is run from its source, with the JDK's compiler on HotSpot so that compiling is not counted:
// see java/peep/source. Results are cached, and used while all that the compiler read stays the same. Failures are
// thrown as std::runtime_error.
class SourceCompiler {
 public:
  // peep-source.jar lies beside `api_jar`. A new result goes to the first of `caches` that can take it.
  SourceCompiler(Jdk jdk, std::filesystem::path api_jar, std::vector<ClassCache> caches)
      : jdk_(std::move(jdk)), api_jar_(std::move(api_jar)), caches_(std::move(caches)) {}
  SourceCompiler(Jdk jdk, std::filesystem::path api_jar, const std::filesystem::path& cache)
      : SourceCompiler(std::move(jdk), std::move(api_jar), std::vector{ClassCache(cache)}) {}

  // Of the launcher's `options`, those about modules and the language level apply to javac too. So does
  // JDK_JAVAC_OPTIONS.
  CompiledSource compile(const std::filesystem::path& source, const std::string& class_path = "",
                         const std::vector<JavaOption>& options = {}) const;

  // Rewrites a command line that runs a source file into one that runs its main class. It takes --source out
  // of JDK_JAVA_OPTIONS as well.
  CompiledSource substitute_classes(JavaCommandLine& command_line) const;

 private:
  std::filesystem::path compiler_jar() const { return api_jar_.parent_path() / "peep-source.jar"; }
  void compile_into(const std::filesystem::path& entry, const std::filesystem::path& copy,
                    const std::filesystem::path& source, const Command& options) const;
  // Returns the new entry.
  std::filesystem::path fill_cache(const std::filesystem::path& source, std::string_view text, const Command& options,
                                   const std::string& key) const;

  Jdk jdk_;
  std::filesystem::path api_jar_;
  std::vector<ClassCache> caches_;
};

}  // namespace peep::tools
