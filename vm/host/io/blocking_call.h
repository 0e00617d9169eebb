// A system call that would block, played out by parking its green thread. It copies two things that the kernel does
// for a real one, and that the JDK relies on to close streams and channels under a blocked thread:
//
//   - a signal sent to the thread ends the call with EINTR;
//   - the call keeps its files open, whatever becomes of their descriptors meanwhile.
//
// Green threads share errno, so set it only after the last wait.
#pragma once

#include <poll.h>

#include <boost/container/small_vector.hpp>
#include <span>
#include <vector>

#include "vm/runtime/threads/scheduler.h"

namespace peep::vm {

class BlockingCall {
 public:
  explicit BlockingCall(std::span<const pollfd> descriptors) : descriptors_(descriptors.begin(), descriptors.end()) {}
  // A transfer, which a handler with SA_RESTART does not end.
  BlockingCall(int descriptor, short events) : descriptors_{pollfd{descriptor, events, 0}}, is_restartable_(true) {}
  ~BlockingCall();
  BlockingCall(const BlockingCall&) = delete;
  BlockingCall& operator=(const BlockingCall&) = delete;

  // Any wait can change the numbers.
  std::span<pollfd> descriptors() { return {descriptors_.data(), descriptors_.size()}; }
  int descriptor() const { return descriptors_.front().fd; }

  // Returns when it is worth trying again; false, with errno set, if the call was interrupted or there is no memory to
  // wait.
  bool wait(int64_t deadline = kForever);

  // Does nothing unless that thread is waiting in a call, so it may even have ended.
  static void interrupt(const Thread* thread, bool restarts_calls = false);
  // Must come before a descriptor is closed or replaced.
  static void release(int descriptor);

 private:
  void keep_open(int descriptor);

  Thread& thread_ = *current_thread;
  boost::container::small_vector<pollfd, 1> descriptors_;
  std::vector<int> duplicates_;
  bool is_restartable_ = false;
  bool is_interrupted_ = false;
};

// A short wait, for an event that no descriptor announces. Returns as BlockingCall::wait does.
bool pause_before_retry();

}  // namespace peep::vm
