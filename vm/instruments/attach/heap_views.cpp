#include "vm/instruments/attach/heap_views.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <stdexcept>
#include <vector>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/text.h"
#include "vm/instruments/attach/hotspot_text.h"
#include "vm/instruments/heap/census/census.h"
#include "vm/instruments/heap/census/reachable.h"
#include "vm/instruments/heap/dump/heap_dump.h"
#include "vm/jdk/common/management/heap_dumping.h"
#include "vm/runtime/heap/heap.h"
#include "vm/runtime/process/check.h"

namespace peep::vm::attach {
namespace {

std::vector<ReachableShare> shares_by_class(bool live_only) {
  if (live_only) return count_reachable();
  const Census census;
  std::vector<ReachableShare> shares(class_id_limit());
  for (uint32_t id = 0; id < shares.size(); ++id) shares[id] = {census[id].count, census[id].bytes};
  return shares;
}

}  // namespace

std::string class_histogram(bool live_only) {
  const std::vector<ReachableShare> shares = shares_by_class(live_only);
  std::vector<Ranked> ranking;
  for (uint32_t id = 0; id < shares.size(); ++id) {
    if (shares[id].count != 0) ranking.push_back({shares[id].bytes, id});
  }
  sort_by_weight(ranking);

  std::string text = " num     #instances         #bytes  class name (module)\n" + std::string(55, '-') + "\n";
  ReachableShare total;
  size_t rank = 0;
  for (const auto [bytes, id] : ranking) {
    Class& cls = *class_table[id];
    const std::string module = module_label(cls);
    text += fmt::format("{:4}: {:13} {:14}  {}{}\n", ++rank, shares[id].count, bytes,
                        stats::escape_for_terminal(cls.java_name()), module.empty() ? "" : " (" + module + ")");
    total.count += shares[id].count;
    total.bytes += bytes;
  }
  return text + fmt::format("Total {:13} {:14}\n", total.count, total.bytes);
}

std::string save_histogram(const std::string& histogram, const std::string& path) {
  // A FIFO that nobody reads must not stop the program.
  const stats::Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK | O_CLOEXEC, 0666));
  if (!file || !stats::write_all(file.get(), histogram)) stats::throw_errno("cannot write " + path);
  return fmt::format("Heap inspection file created: {}\n", stats::escape_for_terminal(path));
}

Answer heap_dump(const DumpWish& wish) {
  if (wish.path.empty()) throw std::runtime_error("No dump file specified");
  if (wish.compress) throw std::runtime_error("Peep does not compress heap dumps: leave gz out");
  std::string path = wish.path;
  if (const size_t at = path.find("%p"); at != std::string::npos) path.replace(at, 2, std::to_string(getpid()));
  struct stat earlier {};
  if (wish.overwrite && lstat(path.c_str(), &earlier) == 0 && S_ISREG(earlier.st_mode)) unlink(path.c_str());

  Answer answer;
  if (wish.live_only && lstat(path.c_str(), &earlier) != 0) {  // or else the dump is about to be refused
    const CollectionOnPurpose collection;
    collect_for_heap_dump();
    answer.intervention = "a dump of live objects";
  }
  answer.text = fmt::format("{}\n{}\n", stats::escape_for_terminal(dump_heading(path)),
                            stats::escape_for_terminal(dump_heap_to(path).verdict));
  return answer;
}

Answer full_collection() {
  const CollectionOnPurpose collection;
  collect(gc::Collection::full);
  return {.intervention = "GC.run"};
}

}  // namespace peep::vm::attach
