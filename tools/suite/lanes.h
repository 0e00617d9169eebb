// Carries orders out on as many VMs as the settings allow.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "tools/suite/lane.h"

namespace peep::tools::suite {

class Lanes {
 public:
  // It may add more jobs.
  using OnReply = std::function<void(Reply)>;

  explicit Lanes(const RunSettings& settings) : settings_(settings) {}

  void add(Fields order, OnReply on_reply);
  // Returns when every job has had its reply. Calls `on_wait` several times a second. Throws std::runtime_error.
  void finish_jobs(const std::function<void()>& on_wait);
  // Starts that many VMs now, so that they are warm when the jobs come.
  void prepare(size_t lanes);

  // For one job. Throws std::runtime_error, starting with `what`, if it breaks down.
  Reply ask(Fields order, const std::string& what, const std::function<void()>& on_wait);

 private:
  struct Job {
    Fields order;
    OnReply on_reply;
  };
  struct Post {
    std::unique_ptr<Lane> lane;
    OnReply on_reply{};  // while it is busy
  };

  void hand_out_jobs();
  void await_replies();

  const RunSettings& settings_;
  std::deque<Job> waiting_;
  std::vector<Post> posts_;
  size_t running_ = 0;
};

}  // namespace peep::tools::suite
