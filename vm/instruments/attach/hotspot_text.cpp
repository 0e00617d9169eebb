#include "vm/instruments/attach/hotspot_text.h"

#include <ctime>

#include "stats/plumbing/text.h"
#include "vm/runtime/classes/modules.h"
#include "vm/runtime/process/environment.h"

namespace peep::vm::attach {

std::string module_label(Class& cls) {
  const ModuleName module = module_name_of(cls);
  std::string label(module.name);
  if (!module.version.empty()) label.append("@").append(module.version);
  return stats::escape_for_terminal(label);
}

std::string programs_date(const char* format) {
  const time_t now = epoch_nanos() / kNanosPerSecond;
  tm local{};
  localtime_r(&now, &local);
  char text[128];
  return {text, std::strftime(text, sizeof text, format, &local)};
}

}  // namespace peep::vm::attach
