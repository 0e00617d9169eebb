// What a compilation read besides its source file. Only the compiler can tell, so each cache entry has its own list.
#pragma once

#include <ctime>
#include <filesystem>
#include <string>
#include <vector>

namespace peep::tools {

// The fields of a file that the compiler left in an entry. Each ends in a NUL.
std::vector<std::string> read_fields(const std::filesystem::path& file);

class SourceInputs {
 public:
  // The entry's list is relative to `folder`, which is absolute.
  SourceInputs(const std::filesystem::path& entry, std::filesystem::path folder);

  // A digest of the files' contents and the folders' names, as they are now.
  std::string state() const;

  // Whether the text of every file is.
  bool is_ascii() const;

  // Notes in the entry what its classes were compiled from. If a file has been edited since `compiling_began`, that is
  // not known, and the entry will not be used again.
  void seal(const timespec& compiling_began) const;
  bool is_as_sealed() const;

 private:
  std::filesystem::path seal_file_;
  std::filesystem::path folder_;
  std::vector<std::string> names_;
};

}  // namespace peep::tools
