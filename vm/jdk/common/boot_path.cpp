#include "vm/jdk/common/boot_path.h"

#include <dlfcn.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "stats/plumbing/descriptor.h"
#include "vm/host/jni/libraries.h"
#include "vm/jdk/common/properties.h"
#include "vm/runtime/classes/class.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/library.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

using Contents = std::optional<std::vector<uint8_t>>;

template <class Function>
Function* jdk_function(std::string_view library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(open_jdk_library(library), name));
}

constexpr std::string_view kImageScheme = "jrt:/";

void* image = nullptr;

Contents read_from_image(const std::string& module, const std::string& file) {
  static auto* find =
      jdk_function<int64_t(void*, const char*, const char*, const char*, int64_t*)>("jimage", "JIMAGE_FindResource");
  static auto* read = jdk_function<int64_t(void*, int64_t, void*, int64_t)>("jimage", "JIMAGE_GetResource");
  static const std::string version = std::to_string(library::feature_release());
  int64_t size = 0;
  const int64_t location = find(image, module.c_str(), version.c_str(), file.c_str(), &size);
  if (location == 0) return std::nullopt;
  std::vector<uint8_t> bytes(size);
  read(image, location, bytes.data(), size);
  return bytes;
}

// Null if it is none. It stays open, so the file can be deleted.
void* open_jar(const std::string& path) {
  static auto* open = jdk_function<void*(const char*, char**)>("zip", "ZIP_Open");
  static std::unordered_map<std::string, void*> jars;
  void*& jar = jars[path];
  char* problem = nullptr;
  if (jar == nullptr) jar = open(path.c_str(), &problem);
  return jar;
}

Contents read_from_jar(const std::string& path, const std::string& file) {
  static auto* find = jdk_function<void*(void*, const char*, int32_t*, int32_t*)>("zip", "ZIP_FindEntry");
  static auto* read = jdk_function<bool(void*, void*, uint8_t*, char*)>("zip", "ZIP_ReadEntry");
  void* jar = open_jar(path);

  int32_t size = 0;
  int32_t name_length = 0;
  void* entry = jar == nullptr ? nullptr : find(jar, file.c_str(), &size, &name_length);
  if (entry == nullptr || size < 0) return std::nullopt;
  std::vector<uint8_t> bytes(size);
  std::string name(name_length + 1, '\0');
  if (!read(jar, entry, bytes.data(), name.data())) return std::nullopt;
  return bytes;
}

Contents read_from_folder(const std::string& folder, const std::string& file) {
  std::ifstream in(folder + "/" + file, std::ios::binary);
  if (!in) return std::nullopt;
  return std::vector<uint8_t>(std::istreambuf_iterator<char>(in), {});
}

std::string api_jar_path;

}  // namespace

void open_boot_path() {
  const std::string path = options().java_home + "/lib/modules";
  int32_t error = 0;
  image = jdk_function<void*(const char*, int32_t*)>("jimage", "JIMAGE_Open")(path.c_str(), &error);
  if (image == nullptr) stats::throw_errno("cannot open the JDK's class library, " + path);
  api_jar_path = file_beside_vm("peep-api.jar");
}

std::optional<BootClassFile> library::read_boot_class(std::string_view name) {
  const std::string file = std::string(name) + ".class";
  const size_t slash = name.rfind('/');
  const std::string_view package = name.substr(0, slash == std::string_view::npos ? 0 : slash);
  if (const std::string module{boot_module_of(package)}; !module.empty()) {
    Contents bytes = read_from_image(module, file);
    if (!bytes) return std::nullopt;
    return BootClassFile{std::move(*bytes), std::string(kImageScheme) + module, true};
  }

  std::vector<std::string> places = options().boot_append;
  // @Explore and its extension need JUnit, so they are left to the loader that has that.
  const bool is_api =
      package == "com/sun/squawk" || package == "peep/internal" || (package == "peep" && name != "peep/Explore");
  if (is_api) places.push_back(api_jar_path);
  for (const std::string& place : places) {
    std::error_code unreadable;
    const bool is_folder = std::filesystem::is_directory(place, unreadable);
    if (Contents bytes = is_folder ? read_from_folder(place, file) : read_from_jar(place, file)) {
      return BootClassFile{std::move(*bytes), place};
    }
  }
  return std::nullopt;
}

bool is_jar(const std::string& path) { return open_jar(path) != nullptr; }

void append_to_boot_path(Options& options, const std::string& place) {
  options.boot_append.push_back(place);
  options.properties.emplace_back(properties::kAppendedBootPath,
                                  fmt::format("{}", fmt::join(options.boot_append, ":")));
}

bool is_in_image(std::string_view source, std::string_view name, std::span<const uint8_t> bytes) {
  if (!source.starts_with(kImageScheme)) return false;
  // jlink can put an application's modules beside the JDK's.
  const std::string module(source.substr(kImageScheme.size()));
  if (!module.starts_with("java.") && !module.starts_with("jdk.")) return false;
  const Contents original = read_from_image(module, std::string(name) + ".class");
  return original && std::ranges::equal(*original, bytes);
}

std::string boot_source_of(const Class& cls) {
  const std::optional<BootClassFile> file = library::read_boot_class(cls.name);
  return file ? file->source : std::string();
}

}  // namespace peep::vm
