#include "stats/page/page_writer.h"

#include <unistd.h>

#include <stdexcept>

#include "stats/discovery/process.h"

namespace peep::stats {
namespace {

MappedFile create_page(const UserFolder& folder, std::string_view command, const PagePost& first) {
  PageLayout layout;
  layout.pid = getpid();
  layout.start_time_ms = first.statistics.counters[Tag::wall_time];
  layout.board.post(first);
  const std::string contents = std::string(reinterpret_cast<const char*>(&layout), sizeof layout).append(command);
  return MappedFile::create(folder.descriptor(), UserFolder::page_name(getpid()), lock_page, contents);
}

}  // namespace

std::unique_ptr<PageWriter> PageWriter::open(std::string_view command, const PagePost& first) {
  try {
    UserFolder folder = UserFolder::open_or_create();
    for (const pid_t pid : folder.pids_with_pages()) {
      if (pid == getpid() || !process_exists(pid)) remove_page_if_stale(folder, pid);
    }
    MappedFile page = create_page(folder, command, first);
    return std::unique_ptr<PageWriter>(new PageWriter(std::move(folder), std::move(page)));
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

void PageWriter::remove_file() const { unlink(folder_.page_path(getpid()).c_str()); }

}  // namespace peep::stats
