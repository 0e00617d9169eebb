#include "tools/suite/results.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace peep::tools::suite {
namespace {

using Outcome = Result::Outcome;

void merge_equal_lines(std::vector<LineWork>& work) {
  const auto key = [](const LineWork& line) { return std::tuple(line.method, line.line, line.is_setup); };
  std::ranges::sort(work, {}, key);
  std::vector<LineWork> merged;
  for (const LineWork& line : work) {
    if (merged.empty() || key(merged.back()) != key(line))
      merged.push_back({line.method, line.line, line.is_setup, {}});
    reports::add_to(merged.back().counts, line.counts);
  }
  work = std::move(merged);
}

class NoteReader {
 public:
  NoteReader(const std::vector<Test>& tests, const Reply& reply) : reply_(reply) {
    for (const Test& test : tests) add(test);
    for (const Note& note : reply.notes) read(note);
  }

  SharedResults finish() {
    SharedResults all{{}, std::move(between_)};
    merge_equal_lines(all.work_between);
    for (Entry& entry : entries_) {
      settle(entry);
      if (entry.has_invocations && !entry.has_failed_itself) continue;
      merge_equal_lines(entry.result.work);
      all.results.push_back(std::move(entry.result));
    }
    return all;
  }

 private:
  struct Entry {
    Result result;
    bool has_finished = false, has_invocations = false, has_failed_itself = false;
    std::string races{};
  };

  void add(const Test& test) {
    index_[test.id] = entries_.size();
    entries_.push_back({{test}});
  }

  Entry* find(const std::string& id) {
    const auto found = index_.find(id);
    return found != index_.end() ? &entries_[found->second] : nullptr;
  }

  void read(const Note& note) {
    // A runner that cannot filter runs tests that nobody asked for, whose work is nobody's.
    if (Entry* running = find(running_); running != nullptr || running_.empty()) {
      std::vector<LineWork>& work = running != nullptr ? running->result.work : between_;
      work.insert(work.end(), note.work_before.begin(), note.work_before.end());
    }
    const Fields& fields = note.fields;
    if (fields[0] == "started") {
      running_ = fields.at(1);
      has_stranger_run_ = has_stranger_run_ || find(running_) == nullptr;
    }
    has_threads_ = has_threads_ || fields[0] == "threads";
    if (Entry* entry = find(running_)) entry->result.has_threads = has_threads_;
    if (fields[0] == "race") add_race(fields.at(1));
    if (Entry* entry = fields[0] == "marked" ? find(fields.at(1)) : nullptr)
      entry->result.mark = {fields.at(2), fields.at(3), fields.at(4), fields.at(5), fields.at(6), fields.at(7)};
    if (fields[0] == "finished") {
      if (Entry* entry = find(std::exchange(running_, {}))) entry->has_finished = true;
    }
    if (fields[0] == "invocation" && find(fields.at(1)) == nullptr) add_invocation(fields[1], fields.at(2));
    if (fields[0] == "failed") mark(fields.at(1), Outcome::failed, fields.at(2));
    if (fields[0] == "skipped") mark(fields.at(1), Outcome::skipped, fields.at(2));
  }

  // One outside any test is their fixtures'.
  void add_race(const std::string& report) {
    for (Entry& entry : entries_) {
      if (running_.empty() || &entry == find(running_)) entry.races += report;
    }
  }

  void add_invocation(const std::string& id, const std::string& label) {
    Entry* maker = nullptr;
    for (size_t end = id.size(); maker == nullptr && (end = id.rfind('/', end - 1)) != std::string::npos;) {
      maker = find(id.substr(0, end));
    }
    if (maker == nullptr) return;
    maker->has_invocations = true;
    const Test test = maker->result.test;
    add({id, names_.take(test.name + label), test.class_name});
  }

  // What befalls a container befalls all that is in it, but for those that have run already if it is skipped.
  void mark(const std::string& id, Outcome outcome, const std::string& reason) {
    for (auto at = index_.lower_bound(id); at != index_.end() && at->first.starts_with(id); ++at) {
      Entry& entry = entries_[at->second];
      if (entry.result.outcome == Outcome::failed || (outcome == Outcome::skipped && entry.has_finished)) continue;
      entry.result.outcome = outcome;
      entry.result.reason = reason;
      entry.has_failed_itself = outcome == Outcome::failed && at->first == id;
    }
  }

  void settle(Entry& entry) const {
    Result& result = entry.result;
    result.outside = reply_.outside;
    result.had_company = has_stranger_run_;
    result.seconds = reply_.seconds / static_cast<double>(entries_.size());
    if (!reply_.breakdown.empty() && result.outcome != Outcome::failed) {
      result.outcome = Outcome::failed;
      result.reason = reply_.breakdown;
      entry.has_failed_itself = true;
    } else if (result.outcome == Outcome::passed && !entry.has_finished) {
      result.outcome = result.test.is_template ? Outcome::skipped : Outcome::failed;
      result.reason = result.test.is_template ? "it has no invocation" : "JUnit found it, but did not run it";
    }
    if (!entry.races.empty()) {
      result.reason = (result.outcome == Outcome::failed ? result.reason + "\n" : "") + entry.races;
      result.outcome = Outcome::failed;
      result.has_race = true;
    }
    if (result.outcome == Outcome::failed) result.output = reply_.output;
  }

  const Reply& reply_;
  std::vector<Entry> entries_;
  std::map<std::string, size_t> index_;
  DistinctNames names_;
  bool has_stranger_run_ = false, has_threads_ = false;
  std::vector<LineWork> between_;
  std::string running_;
};

}  // namespace

std::string DistinctNames::take(const std::string& name) {
  const size_t uses = ++uses_[name];
  return uses > 1 ? name + "[" + std::to_string(uses) + "]" : name;
}

TestCounts Result::counts() const {
  TestCounts sum;
  for (const LineWork& line : work) reports::add_to(line.is_setup ? sum.setup : sum.own, line.counts);
  return sum;
}

Result result_alone(const Test& test, const Reply& reply) {
  SharedResults all = results_together({test}, reply);
  Result result = std::move(all.results.at(0));
  result.seconds = reply.seconds;
  result.work.insert(result.work.end(), all.work_between.begin(), all.work_between.end());
  merge_equal_lines(result.work);
  return result;
}

SharedResults results_together(const std::vector<Test>& tests, const Reply& reply) {
  SharedResults all = NoteReader(tests, reply).finish();
  const auto thrown = std::ranges::find_if(
      reply.notes, [](const Note& note) { return !note.fields.empty() && note.fields[0] == "thrown"; });
  for (Result& result : all.results) {
    if (result.outcome == Result::Outcome::failed)
      result.rerun = {reply.order, thrown != reply.notes.end() ? thrown->fields.at(1) : ""};
  }
  return all;
}

}  // namespace peep::tools::suite
