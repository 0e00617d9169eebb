#include "tests/jdk/class_library.h"

#include <fstream>
#include <iterator>
#include <vector>

namespace peep::vm {
namespace {

using Kind = Expectation::Kind;

const std::vector<MemberInfo>& members_for(Kind kind, const ClassFile& file) {
  const bool is_field =
      kind == Kind::field || kind == Kind::static_field || kind == Kind::injected_field || kind == Kind::field_pattern;
  return is_field ? file.fields : file.methods;
}

bool is_pattern(Kind kind) {
  return kind == Kind::class_pattern || kind == Kind::field_pattern || kind == Kind::method_pattern;
}

}  // namespace

ClassLibrary::ClassLibrary(const std::filesystem::path& folder) {
  for (const std::filesystem::path& module : std::filesystem::directory_iterator(folder)) {
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(module)) {
      if (path.extension() == ".class") paths_[path.lexically_relative(module).replace_extension()] = path;
    }
  }
}

const ClassFile& ClassLibrary::file_of(const std::string& name) {
  if (!files_.contains(name)) {
    std::ifstream in(paths_.at(name), std::ios::binary);
    files_.emplace(name, std::vector<uint8_t>(std::istreambuf_iterator<char>(in), {}));
  }
  return files_.at(name);
}

std::string ClassLibrary::fault_in(const Expectation& expectation) {
  const Kind kind = expectation.kind;
  bool has_class = false, has_member = false;
  for (const auto& [name, path] : paths_) {
    if (is_pattern(kind) ? !matches_pattern(expectation.owner, name) : expectation.owner != name) continue;
    if (kind == Kind::class_ || kind == Kind::class_pattern) return "";
    has_class = true;
    for (const MemberInfo& member : members_for(kind, file_of(name))) {
      if (!expectation.selects(member)) continue;
      if (const std::string_view mismatch = expectation.mismatch(member); !mismatch.empty())
        return std::string(mismatch);
      has_member = true;
    }
    if (has_member) break;
  }
  if (!has_class) return "has no class";
  if (kind == Kind::injected_field) return has_member ? "is there already" : "";
  return has_member ? "" : "is missing";
}

}  // namespace peep::vm
