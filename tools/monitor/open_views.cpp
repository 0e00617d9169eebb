#include "tools/monitor/open_views.h"

#include <algorithm>

#include "tools/monitor/server.h"

namespace peep::monitor {
namespace {

// The VM closes a view that is not asked for in 10 seconds.
constexpr std::chrono::seconds kReminderInterval{3};
constexpr size_t kMaxTabs = 256;

}  // namespace

void OpenViews::set(const std::string& tab, const std::string& view, std::chrono::seconds lease) {
  if (lease.count() < 1 || lease > kLongestLease) {
    throw Refusal(Refusal::kBadRequest, "\"seconds\" is not from 1 to " + std::to_string(kLongestLease.count()));
  }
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
  tabs_[tab] = {view, std::chrono::steady_clock::now() + lease};
  open_.insert(view);
}

void OpenViews::maintain(const std::function<void(const Words&)>& send) {
  for (;;) {
    std::vector<Words> requests;
    {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, kReminderInterval, [&] { return has_changed_; });
      has_changed_ = false;
      const auto now = std::chrono::steady_clock::now();
      std::erase_if(tabs_, [&](const auto& tab) { return tab.second.lease_end < now; });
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
