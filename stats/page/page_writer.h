#pragma once

#include <memory>
#include <string_view>

#include "stats/page/page_file.h"
#include "stats/plumbing/mapped_file.h"

namespace peep::stats {

// This process's shared page. Destroying it leaves the file, as a forked child must.
class PageWriter {
 public:
  // Also clears the pages of dead VMs. Null if the folder cannot be used: the program matters more than watching it,
  // and a reader explains what is wrong.
  static std::unique_ptr<PageWriter> open(std::string_view command, const PagePost& first);

  // Only a copy.
  void post(const PagePost& post) { reinterpret_cast<PageLayout*>(page_.data())->board.post(post); }

  void remove_file() const;

 private:
  PageWriter(UserFolder folder, MappedFile page) : folder_(std::move(folder)), page_(std::move(page)) {}

  UserFolder folder_;
  MappedFile page_;
};

}  // namespace peep::stats
