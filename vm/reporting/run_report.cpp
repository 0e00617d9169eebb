#include "vm/reporting/run_report.h"

#include <set>

#include "stats/text.h"

namespace peep::vm {
namespace {

using Notes = std::set<std::string, std::less<>>;
Notes disturbances, influences;

template <class Texts>
std::string json_array(const Texts& texts) {
  std::string list;
  for (const std::string& text : texts) list += (list.empty() ? "" : ", ") + stats::json_string(text);
  return "[" + list + "]";
}

}  // namespace

void note_disturbance(std::string_view command) { disturbances.emplace(command); }

void note_outside_influence(std::string_view source) {
  if (!influences.contains(source)) influences.emplace(source);
}

std::string finish_run_report() {
  return ",\n  \"run\": {\"disturbed\": " + json_array(disturbances) + ", \"outside\": " + json_array(influences) + "}";
}

}  // namespace peep::vm
