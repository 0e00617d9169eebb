// The subprocesses that runs leave behind. While this exists they become children of the tool, however they detach.
#pragma once

#include <sys/types.h>

#include <set>

namespace peep::tools::explore {

class Orphans {
 public:
  Orphans();
  Orphans(const Orphans&) = delete;
  // Ends every child that has come since it was made.
  ~Orphans();

  // Those that there are now last until then.
  void spare_present();
  void end_all() const { end_all_but(older_); }
  void end_others() const { end_all_but(spared_); }

 private:
  static void end_all_but(const std::set<pid_t>& spared);

  std::set<pid_t> older_, spared_;
};

}  // namespace peep::tools::explore
