// `peep test --explore`: a search for each test that has started a thread, in a VM of its own.
#pragma once

#include "tools/explore/verdict.h"
#include "tools/suite/results.h"
#include "tools/suite/settings.h"

namespace peep::tools::suite {

inline bool is_to_explore(const Result& result) {
  return result.outcome != Result::Outcome::skipped && !result.test.id.empty() && (result.has_threads || result.mark);
}

// Makes the result a failure if one is found, or if the test is marked and has nothing to explore. Throws
// std::runtime_error.
explore::Verdict explore_test(Result& result, const RunSettings& run, explore::Settings settings,
                              const std::string& label);

}  // namespace peep::tools::suite
