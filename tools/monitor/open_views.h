#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "tools/monitor/vm_client.h"

namespace peep::monitor {

// Keeps one of the VM's gathering views open for as long as some tab shows it, paused or hidden, and closes it when
// the last one leaves. If this server dies, the VM closes its views by itself.
class OpenViews {
 public:
  // A browser may run a hidden tab's timers only once a minute.
  static constexpr std::chrono::seconds kLongestLease{75};

  // The tab is taken to have left unless it calls again within `lease`. An empty `view` is none. Throws Refusal.
  void set(const std::string& tab, const std::string& view, std::chrono::seconds lease);

  // Sends the requests that this takes. It needs a thread of its own.
  [[noreturn]] void maintain(const std::function<void(const Words&)>& send);

 private:
  struct Tab {
    std::string view;
    std::chrono::steady_clock::time_point lease_end;
  };

  std::mutex mutex_;
  std::condition_variable changed_;
  bool has_changed_ = false;
  std::map<std::string, Tab> tabs_;
  std::set<std::string> open_;
};

}  // namespace peep::monitor
