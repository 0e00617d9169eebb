#include "tools/suite/lanes.h"

#include <poll.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "stats/plumbing/text.h"
#include "tools/plumbing/interruptions.h"

namespace peep::tools::suite {

void Lanes::add(Fields order, OnReply on_reply) { waiting_.push_back({std::move(order), std::move(on_reply)}); }

void Lanes::prepare(size_t lanes) {
  while (posts_.size() < std::min<size_t>(lanes, settings_.jobs)) posts_.push_back({std::make_unique<Lane>(settings_)});
}

void Lanes::finish_jobs(const std::function<void()>& on_wait) {
  while (!waiting_.empty() || running_ != 0) {
    hand_out_jobs();
    on_wait();
    await_replies();
  }
}

Reply Lanes::ask(Fields order, const std::string& what, const std::function<void()>& on_wait) {
  Reply answer;
  add(std::move(order), [&](Reply reply) { answer = std::move(reply); });
  finish_jobs(on_wait);
  if (answer.breakdown.empty()) return answer;
  throw std::runtime_error(what + ": " + stats::escape_lines(answer.breakdown + "\n" + answer.output));
}

void Lanes::hand_out_jobs() {
  std::erase_if(posts_, [](const Post& post) { return post.lane->is_broken(); });
  prepare(running_ + waiting_.size());
  for (Post& post : posts_) {
    if (waiting_.empty() || !post.lane->is_idle()) continue;
    post.lane->begin(waiting_.front().order);
    post.on_reply = std::move(waiting_.front().on_reply);
    waiting_.pop_front();
    ++running_;
  }
}

void Lanes::await_replies() {
  constexpr int kLongestWaitMillis = 200;
  std::vector<pollfd> sockets;
  sockets.reserve(posts_.size());
  for (const Post& post : posts_) sockets.push_back({post.lane->socket(), POLLIN, 0});
  poll(sockets.data(), sockets.size(), kLongestWaitMillis);
  check_for_interruption();
  for (size_t i = 0; i < sockets.size(); ++i) {
    Post& post = posts_[i];
    std::optional<Reply> reply = sockets[i].revents != 0 ? post.lane->receive() : std::nullopt;
    if (!reply) reply = post.lane->give_up_if_late();
    if (!reply) continue;
    --running_;
    std::exchange(post.on_reply, nullptr)(std::move(*reply));
  }
}

}  // namespace peep::tools::suite
