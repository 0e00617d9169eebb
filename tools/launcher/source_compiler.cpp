#include "tools/launcher/source_compiler.h"

#include <fmt/format.h>
#include <sysexits.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/environment.h"
#include "stats/plumbing/limits.h"
#include "tools/launcher/option_variables.h"
#include "tools/launcher/source_inputs.h"
#include "tools/launcher/text_locale.h"
#include "tools/plumbing/files.h"
#include "tools/plumbing/locations.h"
#include "tools/plumbing/run_process.h"

namespace peep::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOptionsSharedWithJavac[] = {"-p",
                                                        "--module-path",
                                                        "--upgrade-module-path",
                                                        "--patch-module",
                                                        "--add-modules",
                                                        "--limit-modules",
                                                        "--add-exports",
                                                        "--add-reads",
                                                        "--source"};

// As peep.source.Main takes them.
Command javac_options(const Command& own, const std::string& class_path, const std::vector<JavaOption>& java_options) {
  Command options = Command{std::to_string(own.size())} + own + Command{"--class-path", class_path};
  for (const JavaOption& option : java_options) {
    if (option.name() == "--enable-preview") {
      options.emplace_back(option.name());
    } else if (std::ranges::count(kOptionsSharedWithJavac, option.name()) != 0) {
      options.insert(options.end(), {std::string(option.name()), option.value()});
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

bool is_module_path(const JavaOption& option) { return option.name() == "-p" || option.name() == "--module-path"; }

std::string describe_modules(const std::vector<JavaOption>& options) {
  std::string description;
  for (const JavaOption& option : options) {
    const std::string value = option.value();
    if (is_module_path(option) || option.name() == "--upgrade-module-path") description += describe_path_list(value);
    if (option.name() == "--patch-module") description += describe_path_list(value.substr(value.find('=') + 1));
  }
  return description;
}

// Any of javac's words may be an option that names modules.
std::string describe_modules(const Command& words) {
  std::vector<JavaOption> options;
  for (size_t at = 0; at < words.size(); ++at) {
    options.push_back({{words[at]}});
    if (options.back().name() == words[at] && at + 1 < words.size()) options.back().words.push_back(words[at + 1]);
  }
  return describe_modules(options);
}

std::string key_of(const std::string& inputs) { return fmt::format("{:016x}", std::hash<std::string>()(inputs)); }

fs::path folder_of(const fs::path& source) { return fs::absolute(source).lexically_normal().parent_path(); }

Command hotspot_command(const Jdk& jdk) {
  // The compiler's notes are picked out by their English words.
  Command command = {jdk.java(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData",
                     "-Duser.language=en"};
  // Left alone, HotSpot reserves gigabytes, and would not start under a limit that Peep runs in.
  if (const auto limit = stats::tightest_mapping_limit()) {
    constexpr uint64_t kPlenty = uint64_t{8} << 30;
    command.insert(command.end(), {fmt::format("-XX:MaxRAM={}", std::min(limit->limit_bytes / 2, kPlenty)),
                                   "-XX:CompressedClassSpaceSize=16m", "-XX:ReservedCodeCacheSize=16m"});
  }
  return command;
}

Command hotspot_variables() {
  // Each arena would reserve 64 MiB. The launcher's options are meant for the program.
  Command variables = Command{"MALLOC_ARENA_MAX=1", "JDK_JAVA_OPTIONS="} + variables_without_debugger();
  if (locale_is_ascii()) variables.push_back(std::string("LC_ALL=") + kUtf8Locale);
  return variables;
}

// Unicode escapes can spell any name in ASCII text.
bool has_ascii_names(const fs::path& classes) {
  std::error_code gone;
  const fs::recursive_directory_iterator files(classes, gone);
  return std::all_of(begin(files), end(files), [](const fs::path& file) { return is_ascii(file.filename().native()); });
}

// Nothing if a cleaner has taken a part of the entry.
std::optional<CompiledSource> read_entry(const fs::path& entry, const fs::path& source, std::string_view text) {
  const std::vector<std::string> launch = read_fields(entry / "launch");
  if (launch.size() != 3) return std::nullopt;
  const fs::path root = launch[2].empty() ? "" : (folder_of(source) / launch[2]).lexically_normal();
  // The monitoring lists know a program's classes by the name of their folder.
  const fs::path classes = entry / "source";
  return CompiledSource{
      classes, launch[0], launch[1], root,
      is_ascii(text) && SourceInputs(entry, folder_of(source)).is_ascii() && has_ascii_names(classes)};
}

std::string joined_paths(std::vector<std::string> paths) {
  std::erase(paths, "");
  return fmt::to_string(fmt::join(paths, ":"));
}

// The boot loader finds resources by this property, in Java, and classes by -Xbootclasspath/a alone, in the VM. So a
// class file that was left in the tree is never loaded, as it would be from the class path.
JavaOption serve_resources(const std::string& folders, const std::vector<JavaOption>& options) {
  constexpr std::string_view kAppend = "-Xbootclasspath/a:";
  std::vector<std::string> paths;
  for (const JavaOption& option : options) {
    if (option.words.front().starts_with(kAppend)) paths.push_back(option.words.front().substr(kAppend.size()));
  }
  paths.push_back(folders);
  return {{"-Djdk.boot.class.path.append=" + joined_paths(paths)}};
}

}  // namespace

CompiledSource SourceCompiler::compile(const fs::path& source, const std::string& class_path,
                                       const std::vector<JavaOption>& options) const {
  const std::string text = read_file(source);
  const Command own_options = javac_variable_words();
  const Command compiler_options = javac_options(own_options, joined_paths({api_jar_, class_path}), options);
  std::string key =
      key_of(fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", source.filename().string(), text, jdk_.version,
                         read_file(api_jar_), read_file(compiler_jar()), fmt::join(compiler_options, "\n"),
                         class_path.empty() ? "" : describe_path_list(class_path),
                         describe_modules(own_options) + describe_modules(options)));
  // An entry never changes. One that is out of date leads to the next, whose key has what has become of its inputs.
  for (;;) {
    const auto found = std::ranges::find_if(caches_, [&](const ClassCache& cache) { return cache.has(key); });
    if (found == caches_.end()) break;
    const SourceInputs inputs(found->entry(key), folder_of(source));
    const std::optional<CompiledSource> cached = read_entry(found->entry(key), source, text);
    if (cached && inputs.is_as_sealed()) return *cached;
    key = key_of(key.append(inputs.state()));
  }
  const fs::path entry = fill_cache(source, text, compiler_options, key);
  if (const auto compiled = read_entry(entry, source, text)) return *compiled;
  throw std::runtime_error("the compiler left no program in " + entry.string());
}

CompiledSource SourceCompiler::substitute_classes(JavaCommandLine& command_line) const {
  std::vector<JavaOption>& options = command_line.options;
  const fs::path source = command_line.program.front();
  JavaCommandLine whole{with_variable_options(options), {}};
  const std::string class_path =
      whole.take_class_path().value_or(stats::environment_variable("CLASSPATH").value_or(""));
  command_line.take_class_path();
  CompiledSource compiled = compile(source, class_path, whole.options);
  // With --source the launcher would take the class's name for a source file.
  std::erase_if(options, [](const JavaOption& option) { return option.name() == "--source"; });
  remove_from_launcher_variable("--source");
  // Every JDK's launcher sets it, but on 17 it would move the counts that users have stored.
  if (jdk_.feature() != 17) options.push_back({{"-Djdk.launcher.sourcefile=" + fs::absolute(source).string()}});

  // The source tree is there for its resources. The classes come first, so that no class file in it stands in for one.
  const bool has_tree = !compiled.root.empty() && compiled.root.native().find(':') == std::string::npos;
  const std::string resources = has_tree ? joined_paths({compiled.classes, compiled.root}) : "";
  if (compiled.module.empty()) {
    options.push_back({{"-cp", joined_paths({compiled.classes, class_path})}});
    if (has_tree) options.push_back(serve_resources(resources, whole.options));
    command_line.program.front() = compiled.main_class;
    return compiled;
  }
  const auto last = std::find_if(whole.options.rbegin(), whole.options.rend(), is_module_path);
  options.push_back({{"-p", joined_paths({compiled.classes, last == whole.options.rend() ? "" : last->value()})}});
  if (!class_path.empty()) options.push_back({{"-cp", class_path}});
  if (has_tree) options.push_back({{"--patch-module", compiled.module + "=" + resources}});
  command_line.program.front() = "--module=" + compiled.module + "/" + compiled.main_class;
  return compiled;
}

// The compiler gets a copy of the text that is in the key: the file may have changed since, or be a pipe.
void SourceCompiler::compile_into(const fs::path& entry, const fs::path& copy, const fs::path& source,
                                  const Command& options) const {
  timespec began{};
  clock_gettime(CLOCK_REALTIME, &began);
  const Command compiler{"-cp", compiler_jar(), "peep.source.Main", copy, source, entry};
  const ProcessResult result = run_process(hotspot_command(jdk_) + compiler + options, hotspot_variables());
  if (result.status == EX_IOERR) {
    throw UnusableCache("cannot write to " + entry.string() + ": " + result.output.substr(0, result.output.size() - 1));
  }
  stats::write_all(STDERR_FILENO, result.output);
  if (result.status != 0) {
    throw std::runtime_error(fmt::format("cannot compile {} with JDK {}", source.string(), jdk_.feature()));
  }
  SourceInputs(entry, folder_of(source)).seal(began);
}

fs::path SourceCompiler::fill_cache(const fs::path& source, std::string_view text, const Command& options,
                                    const std::string& key) const {
  if (!fs::exists(jdk_.javac())) {
    throw std::runtime_error(fmt::format("running a .java file needs javac, and {} has none. {}", jdk_.home.string(),
                                         how_to_get_jdk(jdk_.feature())));
  }
  std::vector<std::string> faults;
  for (const ClassCache& cache : caches_) {
    try {
      cache.add(key, [&](const fs::path& entry, const fs::path& scratch) {
        const fs::path copy = scratch / "text";
        if (!(std::ofstream(copy, std::ios::binary) << text << std::flush)) {
          throw UnusableCache("cannot write " + copy.string() + ": " + std::strerror(errno));
        }
        compile_into(entry, copy, source, options);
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
