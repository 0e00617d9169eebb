#include "vm/classfile/source_map.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <string>

#include "vm/classfile/byte_reader.h"

namespace peep::vm {

// Throws FormatError.
class SourceMap::Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  // Kotlin and Scala name the calls in a second stratum, such as KotlinDebug beside Kotlin. They may end each stratum
  // with *E, which should come only once.
  SourceMap read() {
    expect(next_line() == "SMAP");
    next_line();  // the generated file's name
    const std::string main_stratum(next_line());
    SourceMap map;
    std::vector<Range>* ranges = nullptr;  // null in a stratum of no interest
    char section = 0;
    while (!rest_.empty()) {
      next_line();
      if (take('*')) {
        expect(!line_.empty());
        take(section = line_.front());
        expect(section != 'O');  // an embedded map, which a finished class cannot have
        if (section != 'S') continue;
        ranges = line_ == main_stratum ? &map.sources_ : line_ == main_stratum + "Debug" ? &map.call_sites_ : nullptr;
        read_ahead_to_files();
      } else if (ranges != nullptr && section == 'L' && !line_.empty()) {
        if (const std::optional<Range> range = read_range()) ranges->push_back(*range);
      }
    }
    expect(section == 'E');
    return map;
  }

 private:
  static void expect(bool holds) {
    if (!holds) throw FormatError{"Malformed source map"};
  }

  void trim() {
    constexpr std::string_view kBlanks = " \t";
    line_.remove_prefix(std::min(line_.find_first_not_of(kBlanks), line_.size()));
    line_ = line_.substr(0, line_.find_last_not_of(kBlanks) + 1);
  }

  std::string_view next_line() {
    expect(!rest_.empty());
    line_ = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line_.size());
    if (rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.starts_with('\n')) rest_.remove_prefix(1);
    trim();
    return line_;
  }

  bool take(char mark) {
    if (!line_.starts_with(mark)) return false;
    line_.remove_prefix(1);
    trim();
    return true;
  }

  int32_t number() {
    int32_t value = 0;
    const auto [end, error] = std::from_chars(line_.begin(), line_.end(), value);
    expect(error == std::errc() && value >= 0);
    line_.remove_prefix(end - line_.begin());
    trim();
    return value;
  }

  // A stratum's files may come after the lines that name them.
  void read_ahead_to_files() {
    files_.clear();
    file_id_ = 0;
    Reader ahead(rest_);
    for (bool in_files = false; !ahead.rest_.empty() && !ahead.next_line().starts_with("*S");) {
      if (ahead.line_.starts_with('*')) {
        in_files = ahead.line_ == "*F";
      } else if (in_files && !ahead.line_.empty()) {
        // [+] ID NAME, and after a + a line with the file's path
        const bool has_path = ahead.take('+');
        const int32_t id = ahead.number();
        expect(!ahead.line_.empty() && files_.emplace(id, ahead.line_).second);
        if (has_path) ahead.next_line();
      }
    }
  }

  // LINE[#FILE][,COUNT]:CLASS_LINE[,STEP], where the file is the last one named. Kotlin gives the line -1 to a call
  // that has none in the source.
  std::optional<Range> read_range() {
    const bool is_unknown = take('-');
    const int32_t line = number();
    if (take('#')) file_id_ = number();
    const int32_t count = take(',') ? number() : 1;
    expect(take(':'));
    const int32_t class_line = number();
    const int32_t step = take(',') ? number() : 1;
    expect(line_.empty() && files_.contains(file_id_) && count <= INT32_MAX - line);
    if (is_unknown) return std::nullopt;
    return Range{{files_[file_id_], line}, count, class_line, step};
  }

  std::string_view rest_, line_;
  std::map<int32_t, std::string_view> files_;
  int32_t file_id_ = 0;
};

SourceMap::SourceMap(std::string_view text) {
  try {
    *this = Reader(text).read();
  } catch (const FormatError&) {
    // A damaged map does not make a class invalid.
  }
}

std::optional<SourceLine> SourceMap::find(int32_t line) const {
  const auto covers = [line](const Range& range) {
    return line >= range.class_line && line - range.class_line < int64_t{range.count} * range.step;
  };
  // A range of call sites is all one call, though older compilers give its length as the count.
  if (const auto call = std::ranges::find_if(call_sites_, covers); call != call_sites_.end()) return call->first;
  const auto range = std::ranges::find_if(sources_, covers);
  if (range == sources_.end()) return std::nullopt;
  return SourceLine{range->first.file, range->first.line + (line - range->class_line) / range->step};
}

}  // namespace peep::vm
