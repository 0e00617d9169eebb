// A verdict for people and for programs. `limit` is the most rows of a table.
#pragma once

#include <string>

#include "tools/suite/verdict.h"

namespace peep::tools::suite {

std::string verdict_as_text(const Verdict& verdict, size_t limit);
std::string verdict_as_markdown(const Verdict& verdict, size_t limit);
std::string verdict_as_json(const Verdict& verdict);
std::string verdict_as_junit_xml(const Verdict& verdict);

// These are not escaped. The first is a sentence, and the second has a line for each count and each blamed line.
std::string headline(const Verdict& verdict);
std::string describe_changes(const TestVerdict& test);

// Why it has not passed, in one line that is safe to print.
std::string describe_failure(const Verdict& verdict);

}  // namespace peep::tools::suite
