#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/launcher/class_cache.h"
#include "tools/launcher/java_command_line.h"
#include "tools/launcher/jdk.h"

namespace peep::tools {

struct CompiledSource {
  std::filesystem::path classes;
  std::string main_class;
  bool is_ascii = true;  // Whether the source's text is.
};

// Compiles single source files with the JDK's javac on HotSpot, so that compiling is not counted. Results are cached
// under a key made of everything that javac reads. Failures are thrown as std::runtime_error.
class SourceCompiler {
 public:
  // A new result goes to the first of `caches` that can take it.
  SourceCompiler(Jdk jdk, std::filesystem::path api_jar, std::vector<ClassCache> caches)
      : jdk_(std::move(jdk)), api_jar_(std::move(api_jar)), caches_(std::move(caches)) {}
  SourceCompiler(Jdk jdk, std::filesystem::path api_jar, const std::filesystem::path& cache)
      : SourceCompiler(std::move(jdk), std::move(api_jar), std::vector{ClassCache(cache)}) {}

  // Of the launcher's `options`, those about modules and the language level apply to javac too.
  CompiledSource compile(const std::filesystem::path& source, const std::string& class_path = "",
                         const std::vector<JavaOption>& options = {}) const;

  // Rewrites a command line that runs a source file into one that runs its main class.
  CompiledSource substitute_classes(JavaCommandLine& command_line) const;

 private:
  // Returns the new entry.
  std::filesystem::path fill_cache(const std::filesystem::path& source, std::string_view text,
                                   const std::vector<std::string>& options, const std::string& key) const;

  Jdk jdk_;
  std::filesystem::path api_jar_;
  std::vector<ClassCache> caches_;
};

}  // namespace peep::tools
