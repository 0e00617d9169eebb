// The SMAP of JSR 45, in a class's SourceDebugExtension. A compiler that inlines or generates code numbers its lines as
// it likes, and this says which line of which source file each number stands for.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace peep::vm {

struct SourceLine {
  std::string_view file;
  int32_t line;
  bool operator==(const SourceLine&) const = default;

  // Kotlin gives this to instructions that only mark where inlined code begins.
  bool is_filler() const { return file == "fake.kt"; }
};

class SourceMap {
 public:
  SourceMap() = default;
  // Points into the text. The attribute may hold anything, and what is no well-formed map maps nothing.
  explicit SourceMap(std::string_view text);

  // For a line of the LineNumberTable. Inlined code is at its outermost call, if the map says where that is.
  std::optional<SourceLine> find(int32_t line) const;

 private:
  class Reader;

  // Each of `count` source lines from `first` on has `step` lines of the class file.
  struct Range {
    SourceLine first;
    int32_t count, class_line, step;
  };

  std::vector<Range> sources_, call_sites_;
};

}  // namespace peep::vm
