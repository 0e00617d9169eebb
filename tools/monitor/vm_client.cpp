#include "tools/monitor/vm_client.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <thread>
#include <utility>

#include "stats/answers/answers.h"
#include "stats/control/control_socket.h"
#include "stats/control/request.h"
#include "tools/monitor/server.h"
#include "tools/reports/profile_summary.h"

namespace peep::monitor {
namespace {

// Of each kind. A VM that does not answer must leave the server threads for the overview.
constexpr int kMaxWaiting = 12;
constexpr const char* kTooManyWaiting = "the VM has not answered the earlier requests yet";
constexpr int kRestPerWalk = 9;

bool is_graph_question(const Words& words) { return !words.empty() && (words[0] == "holders" || words[0] == "waste"); }

bool is_question(const Words& words) {
  static const std::set<Words> kFixed = {{"heap"}, {"census"}, {"map"}, {"lists"}, {"trace"}, {"mm", "info", "config"}};
  return kFixed.contains(words) || is_graph_question(words) ||
         (words.size() == 2 && (words[0] == "page" || (words[0] == "view" && is_view_name(words[1]))));
}

bool is_command(const Words& words) {
  static const std::set<std::string> kKinds = {"mm",     "threads", "why",  "mark",  "dump",
                                               "report", "show",    "view", "lists", "trace"};
  return !words.empty() && kKinds.contains(words.front());
}

// The VM has a working folder of its own.
void prepare_output_path(Words& words) {
  const bool writes_file =
      (words.size() == 2 && words[0] == "dump") || (words.size() == 3 && words[0] == "trace" && words[1] == "start");
  if (!writes_file) return;
  if (words.back().empty()) throw Refusal(Refusal::kBadRequest, "the file has no name");
  words.back() = std::filesystem::absolute(words.back());
}

const tools::reports::View& chosen_view(const Words& words) {
  using tools::reports::kViews;
  const auto* view = std::ranges::find(kViews, words.size() == 2 ? words[1] : "", &tools::reports::View::name);
  if (view == kViews.end()) throw Refusal(Refusal::kBadRequest, "peep show has no such view");
  return *view;
}

// As `peep show` prints it.
std::string format_view(const tools::reports::View& view, std::string report_text) {
  constexpr size_t kRows = 100;
  const tools::reports::Report report = tools::reports::parse_report(std::move(report_text), "the report");
  if (!report.profiles[view.profile]) {
    throw Refusal(Refusal::kVmRefused, "the program was not started with --profile " + std::string(view.kind().name));
  }
  return to_plain_text(profile_tables(report, view, tools::reports::Grouping::line, kRows));
}

}  // namespace

bool is_view_name(const std::string& name) {
  return name == "running" || name == "collected" || name == "objects" || name == "strings" || name == "off-heap";
}

std::string VmClient::exchange(const Words& words, bool as_json) const {
  try {
    return stats::ask_vm(pid_, stats::Request{words, as_json}.line());
  } catch (const std::runtime_error& error) {
    // The page knows which process it shows.
    const std::string prefix = "cannot ask process " + std::to_string(pid_) + ": ";
    const std::string reason = error.what();
    throw Refusal(Refusal::kVmRefused, reason.starts_with(prefix) ? reason.substr(prefix.size()) : reason);
  }
}

std::optional<std::string> VmClient::ask(const Words& words) {
  if (!is_question(words)) throw Refusal(Refusal::kBadRequest, "the monitor has no such question");
  std::unique_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  std::erase_if(answers_, [&](const auto& entry) { return entry.second->good_until.value_or(now) < now; });
  if (!answers_.contains(words)) {
    if (requests_waiting_ == kMaxWaiting) throw Refusal(Refusal::kBusy, kTooManyWaiting);
    const auto fresh = std::make_shared<Answer>();
    std::thread(&VmClient::fetch, this, words, fresh).detach();
    ++requests_waiting_;
    answers_[words] = fresh;
  }
  const std::shared_ptr<Answer> answer = answers_[words];
  if (!answered_.wait_for(lock, std::chrono::seconds(1), [&] { return answer->good_until.has_value(); })) return {};
  if (answer->is_failure) throw Refusal(Refusal::kVmRefused, answer->text);
  return answer->text;
}

void VmClient::fetch(const Words& words, const std::shared_ptr<Answer>& answer) {
  const Clock::time_point start = Clock::now();
  Answer result;
  try {
    result.text = exchange(words, /*as_json=*/true);
  } catch (const std::exception& error) {
    result.text = error.what();
    result.is_failure = true;
  }
  const std::lock_guard lock(mutex_);
  result.good_until = Clock::now();
  if ((words.front() == "heap" || words.front() == "census" || is_graph_question(words)) && !result.is_failure) {
    // The shorter of two, because a wait for a busy VM was not a walk.
    const Clock::duration walk = *result.good_until - start;
    *result.good_until += kRestPerWalk * std::min(walk, std::exchange(last_walk_, walk));
  }
  *answer = std::move(result);
  --requests_waiting_;
  answered_.notify_all();
}

std::string VmClient::command(Words words) {
  if (!is_command(words)) throw Refusal(Refusal::kBadRequest, "the monitor has no such command");
  prepare_output_path(words);
  if (const std::lock_guard lock(mutex_); commands_waiting_ < kMaxWaiting) {
    ++commands_waiting_;
  } else {
    throw Refusal(Refusal::kBusy, kTooManyWaiting);
  }
  const auto finish = [](VmClient* client) {
    const std::lock_guard lock(client->mutex_);
    --client->commands_waiting_;
    client->answers_.clear();
  };
  const std::unique_ptr<VmClient, decltype(finish)> at_exit(this);
  if (words.front() == "why") return stats::format_why(exchange(words, /*as_json=*/true));
  if (words.front() == "show") return format_view(chosen_view(words), exchange({"report"}, /*as_json=*/true));
  return exchange(words, /*as_json=*/false);
}

}  // namespace peep::monitor
