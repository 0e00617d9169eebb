#include "vm/instruments/heap/why/at_exit.h"

#include <unistd.h>

#include <stdexcept>
#include <utility>
#include <vector>

#include "stats/answers/answers.h"
#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "stats/publishing/report_file.h"
#include "vm/instruments/heap/why/why.h"
#include "vm/instruments/profiles/births.h"
#include "vm/instruments/profiles/numbering.h"
#include "vm/runtime/events.h"
#include "vm/runtime/process/native_memory.h"
#include "vm/runtime/process/options.h"
#include "vm/runtime/process/spare_descriptors.h"

namespace peep::vm {
namespace {

struct AnswersAtExit : std::vector<std::string> {};

void answer_at_exit(const std::string& asked) {
  std::string answer;
  const bool is_for_all = asked == "all";
  is_for_all ? answer_holders({}, answer) : answer_why(asked, {}, answer);
  stats::write_all(STDERR_FILENO, "peep: what is alive at exit\n" +
                                      (is_for_all ? stats::format_holders(answer) : stats::format_why(answer)));
  answer.pop_back();
  lasting<AnswersAtExit>().push_back(std::move(answer));
}

void answer_all_at_exit() {
  static bool has_answered = false;
  if (std::exchange(has_answered, true)) return;
  const FreedDescriptors descriptors;
  const BorrowedReserve reserve;
  for (const std::string& asked : options().peep.why) {
    try {
      answer_at_exit(asked);
    } catch (const std::exception& error) {
      const bool is_short = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
      stats::print_message(stats::escape_for_terminal(
          "--why " + asked + ": " + (is_short ? describe_native_shortage("the answer") : error.what())));
    }
  }
}

}  // namespace

void prepare_answers_at_exit() {
  if (options().peep.why.empty()) return;
  record_births(true);
  events::hooks_beginning.listen(answer_all_at_exit);
  // A halt runs no hooks.
  events::program_ending.listen([](int /*status*/) { answer_all_at_exit(); });
}

void write_answers_at_exit(stats::JsonWriter& report) {
  if (lasting<AnswersAtExit>().empty()) return;
  report.name("why").begin_array(stats::kReportArray);
  for (const std::string& answer : lasting<AnswersAtExit>()) report.value(stats::JsonValue::verbatim(answer));
  report.end();
}

}  // namespace peep::vm
