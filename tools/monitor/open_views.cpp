#include "tools/monitor/open_views.h"

#include <algorithm>

#include "tools/monitor/server.h"

namespace peep::monitor {
namespace {

// The VM closes a view that is not asked for in 10 seconds.
constexpr std::chrono::seconds kReminderInterval{3};
// A browser may run a hidden tab's timers only once a minute.
constexpr std::chrono::seconds kLongestSilence{75};
constexpr size_t kMaxTabs = 256;

}  // namespace

void OpenViews::set(const std::string& tab, const std::string& view) {
  if (!view.empty() && !is_view_name(view)) throw Refusal(Refusal::kBadRequest, "the monitor has no such view");
  const std::lock_guard lock(mutex_);
  const auto known = tabs_.find(tab);
  if (known != tabs_.end() && known->second.view != view) {
    tabs_.erase(known);
    has_changed_ = true;
    changed_.notify_one();
  }
  if (view.empty()) return;
  if (tabs_.size() == kMaxTabs && !tabs_.contains(tab)) throw Refusal(Refusal::kBusy, "too many tabs are open");
  tabs_[tab] = {view, std::chrono::steady_clock::now()};
  open_.insert(view);
}

void OpenViews::maintain(const std::function<void(const Words&)>& send) {
  for (;;) {
    std::vector<Words> requests;
    {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, kReminderInterval, [&] { return has_changed_; });
      has_changed_ = false;
      const auto limit = std::chrono::steady_clock::now() - kLongestSilence;
      std::erase_if(tabs_, [&](const auto& tab) { return tab.second.heard_from < limit; });
      std::erase_if(open_, [&](const std::string& view) {
        const bool is_shown = std::ranges::any_of(tabs_, [&](const auto& tab) { return tab.second.view == view; });
        requests.push_back(is_shown ? Words{"view", view} : Words{"view", view, "close"});
        return !is_shown;
      });
    }
    for (const Words& request : requests) send(request);
  }
}

}  // namespace peep::monitor
