#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace peep::vm {

struct Class;

// The .java file that `peep run` has just compiled. No other source is known to fit its classes.
class SourceText {
 public:
  // It has no lines if the path is empty or cannot be read.
  explicit SourceText(const std::filesystem::path& path);

  // Without its indentation. Empty for a class that came from elsewhere.
  std::string_view line(const Class& cls, int number) const;

 private:
  std::string file_name_;
  std::vector<std::string> lines_;
};

}  // namespace peep::vm
