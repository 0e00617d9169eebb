#include "tools/launcher/source_compiler.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/environment.h"
#include "stats/plumbing/limits.h"
#include "tools/launcher/text_locale.h"
#include "tools/plumbing/files.h"
#include "tools/plumbing/locations.h"
#include "tools/plumbing/run_process.h"

namespace peep::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOptionsSharedWithJavac[] = {
    "-p",          "--module-path", "--upgrade-module-path", "--add-modules", "--limit-modules", "--add-exports",
    "--add-reads", "--source"};

struct SourceText {
  std::string bytes;
  std::string encoding = "UTF-8";
};

// javac takes UTF-8's byte order mark for an illegal character. UTF-16's it understands.
SourceText read_source(const fs::path& path) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  SourceText text{read_file(path)};
  if (text.bytes.starts_with(kUtf8Mark)) text.bytes.erase(0, kUtf8Mark.size());
  if (text.bytes.starts_with("\xFF\xFE") || text.bytes.starts_with("\xFE\xFF")) text.encoding = "UTF-16";
  return text;
}

std::vector<std::string> javac_options(const std::string& encoding, const std::string& class_path,
                                       const std::vector<JavaOption>& java_options) {
  std::vector<std::string> options = {"-g", "-encoding", encoding, "-proc:none", "-cp", class_path};
  for (const JavaOption& option : java_options) {
    if (option.name() == "--enable-preview") {
      options.insert(options.end(), {"--enable-preview", "--source", "17"});
    } else if (std::count(std::begin(kOptionsSharedWithJavac), std::end(kOptionsSharedWithJavac), option.name()) != 0) {
      options.insert(options.end(), option.words.begin(), option.words.end());
    }
  }
  return options;
}

// javac copies constants and signatures out of libraries, so a change to one must change the key.
std::string describe_path_list(const std::string& path_list) {
  std::vector<std::string> descriptions;
  const auto describe = [&](const fs::path& file) {
    std::error_code missing;
    descriptions.push_back(fmt::format("{} {} {}", file.string(), fs::file_size(file, missing),
                                       fs::last_write_time(file, missing).time_since_epoch().count()));
  };
  for (fs::path entry : split_path_list(path_list)) {
    entry = fs::absolute(entry);
    if (entry.filename() == "*") entry = entry.parent_path();
    std::error_code not_a_folder;
    for (const auto& file :
         fs::recursive_directory_iterator(entry, fs::directory_options::skip_permission_denied, not_a_folder)) {
      const std::string extension = file.path().extension();
      if (extension == ".class" || extension == ".jar" || extension == ".JAR") describe(file);
    }
    if (not_a_folder) describe(entry);
  }
  std::sort(descriptions.begin(), descriptions.end());
  return fmt::to_string(fmt::join(descriptions, "\n"));
}

// Within an entry of the cache. The monitoring lists know a program's classes by this name.
constexpr const char* kClassesFolder = "source";

// Looks for the method's name and descriptor among the constants. That is enough to choose between a file's classes.
bool mentions_main(const fs::path& class_file) {
  using namespace std::string_view_literals;
  const std::string bytes = read_file(class_file);
  return bytes.find("\x01\x00\x04main"sv) != std::string::npos &&
         bytes.find("([Ljava/lang/String;)V") != std::string::npos;
}

std::string find_main_class(const fs::path& classes, const fs::path& source) {
  std::vector<fs::path> candidates;
  std::vector<fs::path> namesakes;
  for (const fs::path& file : fs::recursive_directory_iterator(classes)) {
    if (file.extension() != ".class") continue;
    if (file.stem() == source.stem()) namesakes.push_back(file);
    const bool is_top_level = file.stem().string().find('$') == std::string::npos;
    if (is_top_level && mentions_main(file)) candidates.push_back(file);
  }
  // The file's namesake wins if it has a main method, and also if no class has one, since it may inherit one.
  const bool namesake_has_main = !namesakes.empty() && mentions_main(namesakes.front());
  if (namesake_has_main || candidates.empty()) candidates = namesakes;
  if (candidates.size() != 1) {
    throw std::runtime_error(fmt::format("cannot tell which class of {} to run: give it a class {} with a main method",
                                         source.string(), source.stem().string()));
  }
  std::string name = candidates.front().lexically_relative(classes).replace_extension();
  std::replace(name.begin(), name.end(), '/', '.');
  return name;
}

// Its diagnostics are read here, so they must be in English.
Command javac_command(const Jdk& jdk) {
  Command command = {jdk.javac(), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
                     "-J-Duser.language=en"};
  // Left alone, HotSpot reserves gigabytes, and would not start under a limit that Peep runs in.
  if (const auto limit = stats::tightest_mapping_limit()) {
    constexpr uint64_t kPlenty = uint64_t{8} << 30;
    command.insert(command.end(), {fmt::format("-J-XX:MaxRAM={}", std::min(limit->limit_bytes / 2, kPlenty)),
                                   "-J-XX:CompressedClassSpaceSize=16m", "-J-XX:ReservedCodeCacheSize=16m"});
  }
  return command;
}

Command javac_variables() {
  Command variables = {"MALLOC_ARENA_MAX=1"};  // each arena would reserve 64 MiB
  if (locale_is_ascii()) variables.push_back(std::string("LC_ALL=") + kUtf8Locale);
  return variables;
}

// Compiles `text` as the file `copy`. The output is javac's diagnostics, which name `original` instead.
ProcessResult compile_copy(Command javac, std::string_view text, const fs::path& copy, const std::string& original) {
  if (!(std::ofstream(copy, std::ios::binary) << text << std::flush)) {
    throw UnusableCache("cannot write " + copy.string() + ": " + std::strerror(errno));
  }
  javac.insert(javac.end(), {"-Xstdout", "/dev/stdout", copy});
  ProcessResult result = run_process(javac, javac_variables());
  for (size_t at = 0; (at = result.output.find(copy.native(), at)) != std::string::npos; at += original.size()) {
    result.output.replace(at, copy.native().size(), original);
  }
  return result;
}

// The file name that javac demands for the public class, if it complained about that.
std::optional<fs::path> demanded_file_name(const std::string& diagnostics) {
  constexpr std::string_view kComplaint = " is public, should be declared in a file named ";
  const size_t complaint = diagnostics.find(kComplaint);
  if (complaint == std::string::npos) return std::nullopt;
  const size_t start = complaint + kComplaint.size();
  return fs::path(diagnostics.substr(start, diagnostics.find('\n', start) - start)).filename();
}

// As on a full disk. Lines that do not start with the file's name quote the source.
void check_classes_were_written(const std::string& diagnostics, const fs::path& source, const fs::path& classes) {
  constexpr std::string_view kComplaint = ": error: error while writing ";
  std::istringstream lines(diagnostics);
  for (std::string line; std::getline(lines, line);) {
    const size_t complaint = line.find(kComplaint);
    if (complaint == std::string::npos || !line.starts_with(source.native())) continue;
    throw UnusableCache("cannot write to " + classes.string() + ": " + line.substr(complaint + kComplaint.size()));
  }
}

ProcessResult compile_into(const fs::path& entry, const fs::path& scratch, Command command, const fs::path& source,
                           std::string_view text) {
  const fs::path classes = entry / kClassesFolder;
  std::error_code error;
  fs::create_directory(classes, error);
  if (error) throw UnusableCache("cannot create " + classes.string() + ": " + error.message());
  // The empty source path keeps javac from compiling other sources, which the key does not cover.
  command.insert(command.end(), {"-d", classes, "-sourcepath", entry});
  ProcessResult javac = compile_copy(command, text, scratch / source.filename().replace_extension(".java"), source);
  // `java` runs a source file whatever it is called.
  if (const auto name = demanded_file_name(javac.output); name && javac.status != 0) {
    javac = compile_copy(command, text, scratch / *name, source);
  }
  check_classes_were_written(javac.output, source, classes);
  return javac;
}

void report_diagnostics(const ProcessResult& javac, const fs::path& source) {
  stats::write_all(STDERR_FILENO, javac.output);
  // javac can report this error and still succeed, with the characters replaced.
  if (javac.output.find(": error: unmappable character") != std::string::npos) {
    throw std::runtime_error("cannot compile " + source.string() + ": save it as UTF-8");
  }
  if (javac.status != 0) throw std::runtime_error("cannot compile " + source.string());
}

}  // namespace

CompiledSource SourceCompiler::compile(const fs::path& source, const std::string& class_path,
                                       const std::vector<JavaOption>& options) const {
  const SourceText text = read_source(source);
  const std::vector<std::string> compiler_options =
      javac_options(text.encoding, api_jar_.string() + (class_path.empty() ? "" : ":" + class_path), options);
  std::string inputs = fmt::format("{}\n{}\n{}\n{}\n{}\n", source.filename().string(), text.bytes, jdk_.version,
                                   read_file(api_jar_), fmt::join(compiler_options, "\n"));
  if (!class_path.empty()) inputs += describe_path_list(class_path);
  for (const JavaOption& option : options) {
    if (option.name() == "-p" || option.name().ends_with("module-path")) inputs += describe_path_list(option.value());
  }

  const std::string key = fmt::format("{:016x}", std::hash<std::string>()(inputs + kClassesFolder));
  const auto found = std::ranges::find_if(caches_, [&](const ClassCache& cache) { return cache.has(key); });
  const fs::path classes =
      (found != caches_.end() ? found->entry(key) : fill_cache(source, text.bytes, compiler_options, key)) /
      kClassesFolder;
  return {classes, find_main_class(classes, source), is_ascii(text.bytes)};
}

CompiledSource SourceCompiler::substitute_classes(JavaCommandLine& command_line) const {
  const std::string class_path =
      command_line.take_class_path().value_or(stats::environment_variable("CLASSPATH").value_or(""));
  CompiledSource compiled = compile(command_line.program.front(), class_path, command_line.options);
  // With --source the launcher would take the class's name for a source file.
  std::erase_if(command_line.options, [](const JavaOption& option) { return option.name() == "--source"; });
  command_line.options.push_back({{"-cp", compiled.classes.string() + (class_path.empty() ? "" : ":" + class_path)}});
  command_line.program.front() = compiled.main_class;
  return compiled;
}

fs::path SourceCompiler::fill_cache(const fs::path& source, std::string_view text,
                                    const std::vector<std::string>& options, const std::string& key) const {
  if (!fs::exists(jdk_.javac())) {
    throw std::runtime_error("running a .java file needs javac, and " + jdk_.home.string() +
                             " has none. Install a JDK 17 (Debian: apt-get install openjdk-17-jdk-headless).");
  }
  const Command command = javac_command(jdk_) + options;
  std::vector<std::string> faults;
  for (const ClassCache& cache : caches_) {
    try {
      cache.add(key, [&](const fs::path& entry, const fs::path& scratch) {
        report_diagnostics(compile_into(entry, scratch, command, source, text), source);
      });
      return cache.entry(key);
    } catch (const UnusableCache& fault) {
      faults.emplace_back(fault.what());
    }
  }
  throw std::runtime_error(
      fmt::format("there is no place for the classes of {} (XDG_CACHE_HOME or TMPDIR names one): {}", source.string(),
                  fmt::join(faults, "; ")));
}

}  // namespace peep::tools
