#include "vm/instruments/code/code_printing.h"

#include <fmt/format.h>
#include <unistd.h>

#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "interp/listing/listing.h"
#include "interp/translate/translation.h"
#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/code/source_text.h"
#include "vm/instruments/profiles/focus.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/options.h"

namespace peep::vm {
namespace {

struct CodePrinting {
  std::vector<FocusEntry> patterns;
  SourceText source{options().peep.source_file};
  // Of the first translations, to list them once more when they are warm.
  std::unordered_map<const Code*, Outline> outlines;
};

CodePrinting& printing() { return lasting<CodePrinting>(); }

// Java writes Class::method, and Javadoc Class#method.
std::string with_dot_before_method(const std::string& pattern) {
  for (const std::string_view separator : {"::", "#"}) {
    const size_t at = pattern.rfind(separator);
    if (at == std::string::npos) continue;
    return fmt::format("{}.{}", pattern.substr(0, at), pattern.substr(at + separator.size()));
  }
  return pattern;
}

bool is_chosen(const Method& method) {
  const std::string owner = method.owner->java_name();
  const std::string member = fmt::format("{}.{}", owner, method.name);
  bool is_any_match = false;
  for (FocusEntry& pattern : printing().patterns) {
    const Origin& origin = *method.owner->origin;
    if (pattern.matches(owner, origin) || pattern.matches(member, origin)) is_any_match = pattern.has_matched = true;
  }
  return is_any_match;
}

void print_listing(const Code& code, const Outline& outline, std::string_view stage) {
  const auto source = [](const Class& cls, int line) { return printing().source.line(cls, line); };
  stats::write_all(STDERR_FILENO, list_code(code, outline, stage, source) + "\n");
}

// The new code has not been installed yet.
void print_translation(const Code& code, Outline outline) {
  const Code* running = code.scopes[0].body->code();
  if (running == nullptr) {
    print_listing(code, outline, "as first translated");
    printing().outlines[&code] = std::move(outline);
  } else if (const auto first = printing().outlines.extract(running)) {
    print_listing(*running, first.mapped(), "when warm");
    print_listing(code, outline, "optimised");
  } else {
    print_listing(code, outline, "optimised again");
  }
}

void forget_outlines(std::span<Class* const> classes) {
  for (const Class* cls : classes) {
    cls->for_each_body(
        [](const Body& body) { body.for_each_code([](const Code& code) { printing().outlines.erase(&code); }); });
  }
}

void warn_of_unmatched_patterns(Ending& ending) {
  for (FocusEntry& entry : printing().patterns) {
    if (std::exchange(entry.has_matched, true)) continue;
    std::string warning = fmt::format("warning: --print-code {} matched no bytecode that ran", entry.pattern);
    if (entry.kind == FocusEntry::Kind::class_ && ending.completeness == Completeness::whole) {
      const std::vector<std::string> meant = classes_meant_by(entry.pattern);
      if (!meant.empty()) warning += fmt::format("; try {}", fmt::join(meant, " or "));
    }
    stats::print_message(stats::escape_for_terminal(warning));
  }
}

}  // namespace

void print_chosen_code() {
  if (options().peep.print_code.empty()) return;
  for (const std::string& pattern : options().peep.print_code) {
    FocusEntry& entry = printing().patterns.emplace_back(entry_from_option(pattern, true));
    if (entry.kind == FocusEntry::Kind::class_) entry.pattern = with_dot_before_method(entry.pattern);
    if (entry.pattern.empty()) throw std::runtime_error("a pattern of --print-code is empty");
  }
  events::translating.listen([](Translation& translation) {
    if (!translation.is_resumption() && is_chosen(translation.method())) record_outline(translation, print_translation);
  });
  events::code_discarded.listen([](Code& code) { printing().outlines.erase(&code); });
  events::classes_unloading.listen(forget_outlines);
  events::vm_ending.listen(warn_of_unmatched_patterns);
}

}  // namespace peep::vm
