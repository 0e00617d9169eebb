// What a hot call with no fixed target has been seen to run. Each inlined copy of a call has a record of its own, since
// a method that many share, such as a method handle's adapter, often has one target for each of its callers.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "vm/runtime/classes/class.h"

namespace peep::vm {

class CallRecord {
 public:
  static constexpr unsigned kSamples = 32;

  struct Target {
    Method* method;
    uint32_t owner;           // the id of its class, which may be unloaded
    uint32_t receiver_class;  // 0 unless every sample had the same
    unsigned samples = 0;
  };

  void add(Method& method, uint32_t receiver_class);
  // Whether it has taken over from what the first translation learnt.
  bool has_begun() const { return samples_ != 0 || most_misses_ != kFirstMostMisses; }
  bool is_complete() const { return samples_ == kSamples; }
  // The commonest first.
  std::span<const Target> targets() const { return targets_; }

  // A sample of the real call behind the guards. Returns whether there have been so many that the record starts afresh.
  bool add_miss();
  void forget_dead_classes();

 private:
  static constexpr unsigned kFirstMostMisses = 2 * kSamples;

  std::vector<Target> targets_;
  unsigned samples_ = 0;
  uint64_t misses_ = 0;
  uint64_t most_misses_ = kFirstMostMisses;
};

// Those of one body's optimised translations.
class CallRecords {
 public:
  // For the call at this bci of one of the scopes.
  static CallRecord& of(std::span<const Code::Scope> scopes, uint8_t scope, uint16_t bci);
  static const CallRecord* find(std::span<const Code::Scope> scopes, uint8_t scope, uint16_t bci);

  void forget_dead_classes();

 private:
  // By the method and the bci of each call on the way out.
  std::map<std::vector<uint32_t>, CallRecord> records_;
};

}  // namespace peep::vm
