#include "stats/plumbing/path_claim.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <string_view>
#include <thread>

#include "stats/plumbing/split_mix.h"

namespace peep::stats {
namespace {

constexpr off_t kPidRange = 1 << 22;  // Linux has no larger pid
constexpr int kClaimAttempts = 8;
constexpr uint64_t kLongestPauseMicros = 4000;

PathClaim* newest_claim = nullptr;

// Every build must agree on it, which rules out std::hash.
off_t first_offset_for(std::string_view name) {
  uint64_t hash = 0;
  for (const unsigned char c : name) hash = scramble(hash + c);
  return static_cast<off_t>(hash >> 24) * kPidRange;
}

struct flock lock_on(short type, off_t start, off_t length) {
  struct flock lock {};
  lock.l_type = type;
  lock.l_start = start;
  lock.l_len = length;
  return lock;
}

// A process's own kind of lock would end whenever the program closed the folder, as it does after listing it.
bool set_own_byte(const Descriptor& folder, short type, off_t first) {
  struct flock lock = lock_on(type, first + getpid(), 1);
  return fcntl(folder.get(), F_OFD_SETLK, &lock) == 0;
}

std::optional<pid_t> find_rival(const Descriptor& folder, off_t first) {
  struct flock lock = lock_on(F_WRLCK, first, kPidRange);
  // A longer lock is no claim.
  if (fcntl(folder.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type == F_UNLCK || lock.l_len != 1) return std::nullopt;
  return static_cast<pid_t>(lock.l_start - first);
}

void pause_at_random() {
  const uint64_t noise = scramble(std::chrono::steady_clock::now().time_since_epoch().count() + getpid());
  std::this_thread::sleep_for(std::chrono::microseconds(noise % kLongestPauseMicros));
}

}  // namespace

// A folder takes only shared locks, so each claimant locks and then looks. Two that see each other both step back.
PathClaim::PathClaim(const std::string& path) : older_(std::exchange(newest_claim, this)) {
  [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, drop_all);
  const size_t name_start = path.rfind('/') + 1;
  const off_t first = first_offset_for(std::string_view(path).substr(name_start));
  folder_ = Descriptor(open((path.substr(0, name_start) + ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  for (int attempt = 0; attempt < kClaimAttempts && set_own_byte(folder_, F_RDLCK, first); ++attempt) {
    rival_ = find_rival(folder_, first);
    if (!rival_) return;
    set_own_byte(folder_, F_UNLCK, first);
    pause_at_random();
  }
  folder_ = {};
}

PathClaim::~PathClaim() {
  PathClaim** link = &newest_claim;
  while (*link != this) link = &(*link)->older_;
  *link = older_;
}

// A fork's copy of the descriptor would keep the lock after this process had ended.
void PathClaim::drop_all() {
  for (PathClaim* claim = newest_claim; claim != nullptr; claim = claim->older_) claim->folder_ = {};
}

}  // namespace peep::stats
