#include "interp/listing/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>
#include <vector>

#include "interp/listing/bytecode_text.h"
#include "interp/listing/instruction_text.h"
#include "stats/plumbing/text.h"
#include "vm/runtime/classes/class.h"

namespace peep::vm {
namespace {

// A longer bytecode pushes its instruction to the right.
constexpr size_t kWidestBytecode = 52;

std::string register_range(uint32_t first, uint32_t end) {
  if (first == end) return "none";
  return first + 1 == end ? fmt::format("r{}", first) : fmt::format("r{}-r{}", first, end - 1);
}

// A line of Java keeps its backslashes as they are, or its literals would read as others.
std::string source_for_terminal(std::string_view line) {
  std::string shown;
  for (size_t backslash = 0; (backslash = line.find('\\')) != line.npos; line.remove_prefix(backslash + 1)) {
    shown += stats::escape_for_terminal(line.substr(0, backslash)) + '\\';
  }
  return shown + stats::escape_for_terminal(line);
}

class Lister {
 public:
  Lister(const Code& code, const Outline& outline, const SourceLookup& source)
      : code_(code), outline_(outline), source_(source) {
    for (const Code::Scope& scope : code.scopes) attributes_.push_back(scope.body->code_attribute());
  }

  std::string text(std::string_view stage) {
    add_rows();
    return title(stage) + columns() + handlers();
  }

 private:
  struct Line {
    std::string left;
    std::string right{};
    bool is_heading = false;
  };

  const Body& body_of(uint8_t scope) const { return *code_.scopes[scope].body; }

  std::string indent(uint8_t scope) const { return scope == 0 ? "" : indent(code_.scopes[scope].caller) + "| "; }

  std::string title(std::string_view stage) const {
    // A handler finds its exception in the first temporary.
    const uint32_t locals = code_.exception_register;
    return fmt::format("{}, {}\nlocals {}, temporaries {}, {} bytes\n",
                       stats::escape_for_terminal(body_of(0).method.source_name()), stage, register_range(0, locals),
                       register_range(locals, code_.frame_slots), code_.words.size() * sizeof(uint64_t));
  }

  void add_rows() {
    auto entry = outline_.instructions.begin();
    for (size_t i = 0; i < outline_.rows.size(); ++i) {
      const std::optional<Outline::Source> source = outline_.rows[i].source;
      if (source) add_bytecode(*source);
      const uint32_t end = i + 1 < outline_.rows.size() ? outline_.rows[i + 1].offset : UINT32_MAX;
      for (bool has_line = source.has_value(); entry != outline_.instructions.end() && entry->offset < end; ++entry) {
        assert(entry->offset >= outline_.rows[i].offset);
        if (!std::exchange(has_line, false)) lines_.push_back({source ? indent(source->scope) : ""});
        lines_.back().right = fmt::format("{:>5}  {}", entry->offset, instruction_text(code_, outline_, *entry));
        if (entry->fused_with.empty()) continue;
        lines_.back().right += fmt::format("  (fused with {})", fmt::join(entry->fused_with, ", "));
      }
    }
  }

  void add_bytecode(Outline::Source source) {
    const ConstantPool& pool = body_of(source.scope).version.pool();
    const CodeAttribute& attribute = attributes_[source.scope];
    const std::pair place{source.scope, line_number(pool, attribute, source.bci)};
    if (place != last_place_) add_heading(place.first, place.second);
    last_place_ = place;
    lines_.push_back({fmt::format("{}{:>4}  {}", indent(source.scope), source.bci,
                                  bytecode_text(pool, attribute.bytecode, source.bci))});
  }

  void add_heading(uint8_t scope, int line) {
    const Method& method = body_of(scope).method;
    const Class& cls = *method.owner;
    std::string heading =
        cls.source_file().empty() ? class_text(cls.name) : stats::escape_for_terminal(cls.source_file());
    if (line >= 0) heading += fmt::format(":{}", line);
    if (scope != 0) heading += fmt::format(" in {}", member_text(cls.name, method.name));
    const std::string_view text = line >= 0 && source_ ? source_(cls, line) : "";
    if (!text.empty()) heading += "  " + source_for_terminal(text);
    lines_.push_back({.left = indent(scope) + heading, .is_heading = true});
  }

  std::string columns() const {
    size_t width = 0;
    for (const Line& line : lines_) {
      if (!line.is_heading && line.left.size() <= kWidestBytecode) width = std::max(width, line.left.size());
    }
    std::string text;
    for (const Line& line : lines_) {
      text += line.right.empty() ? line.left : fmt::format("{:{}} {}", line.left, width, line.right);
      text += '\n';
    }
    return text;
  }

  std::string handlers() const {
    std::string text;
    for (const Code::Catch& range : code_.catches) {
      const std::string caught =
          range.catch_class != 0 ? constant_text(body_of(0).version.pool(), range.catch_class) : "anything";
      text += fmt::format("catch {} from {} until {} in r{} -> {}\n", caught, range.start, range.end,
                          code_.exception_register, range.target);
    }
    return text;
  }

  const Code& code_;
  const Outline& outline_;
  const SourceLookup& source_;
  std::vector<CodeAttribute> attributes_;  // of each scope
  std::vector<Line> lines_;
  std::optional<std::pair<uint8_t, int>> last_place_;  // a scope and a source line
};

}  // namespace

std::string list_code(const Code& code, const Outline& outline, std::string_view stage, const SourceLookup& source) {
  return Lister(code, outline, source).text(stage);
}

}  // namespace peep::vm
