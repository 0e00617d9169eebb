// The class files that extract.sh has unpacked, as a judge of what Peep expects of them.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "vm/classfile/class_file.h"
#include "vm/runtime/library/expectation.h"

namespace peep::vm {

class ClassLibrary {
 public:
  explicit ClassLibrary(const std::filesystem::path& folder);

  // Why the expectation is not met. Empty if it is.
  std::string fault_in(const Expectation& expectation);

 private:
  const ClassFile& file_of(const std::string& name);

  std::map<std::string, std::filesystem::path> paths_;
  std::map<std::string, ClassFile> files_;
};

}  // namespace peep::vm
