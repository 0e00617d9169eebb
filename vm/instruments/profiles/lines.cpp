#include "vm/instruments/profiles/lines.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "vm/classfile/source_map.h"
#include "vm/instruments/profiles/methods.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {
namespace {

constexpr LineId kNoLine = -1, kFirstForeignLine = -2;
// Filler is an instruction or two. The limit keeps a class that claims more from taking long.
constexpr unsigned kMostFillerBytes = 32;

struct ForeignLine {
  NameId file;
  int32_t number;
  bool operator==(const ForeignLine&) const = default;
};
using ForeignLines = Numbering<ForeignLine, bool>;

class MappedLines {
 public:
  MappedLines(const ClassVersion& version, Bytes map)
      : own_file_(version.source_file()), map_({reinterpret_cast<const char*>(map.data()), map.size()}) {}

  // Nothing for filler.
  std::optional<LineId> find(int class_line) {
    const auto [known, is_new] = lines_.try_emplace(class_line);
    if (is_new) known->second = look_up(class_line);
    return known->second;
  }

 private:
  std::optional<LineId> look_up(int class_line) const {
    const SourceLine source = map_.find(class_line).value_or(SourceLine{own_file_, class_line});
    if (source.file == own_file_) return source.line;
    if (source.is_filler()) return std::nullopt;
    const uint32_t number = lasting<ForeignLines>().number_of({name_id(std::string(source.file)), source.line});
    return kFirstForeignLine - static_cast<LineId>(number);
  }

  std::string_view own_file_;
  SourceMap map_;
  std::unordered_map<int, std::optional<LineId>> lines_;
};
// By class, and by the number of its version.
using MappedClasses = std::unordered_map<const Class*, std::unordered_map<uint16_t, MappedLines>>;

}  // namespace

LineId charged_line(const Body& body, unsigned bci) {
  const ClassVersion& version = body.version;
  const auto class_line = [&](unsigned at) { return std::max(kNoLine, version.line_of(body.method, at)); };
  const std::optional<Bytes> map = version.file.attribute("SourceDebugExtension");
  if (!map) return class_line(bci);
  MappedLines& lines =
      lasting<MappedClasses>()[&version.owner].try_emplace(version.number, version, *map).first->second;
  // Filler belongs to the line before it.
  for (unsigned back = 0; back <= std::min(bci, kMostFillerBytes); ++back) {
    if (const std::optional<LineId> line = lines.find(class_line(bci - back))) return *line;
  }
  return kNoLine;
}

ChargedLine describe_line(LineId line) {
  if (line >= kNoLine) return {line, {}};
  const ForeignLine& foreign = lasting<ForeignLines>().at(kFirstForeignLine - line).key;
  return {foreign.number, name_text(foreign.file)};
}

void forget_lines_of(const Class& cls) { lasting<MappedClasses>().erase(&cls); }

}  // namespace peep::vm
