#include "stats/page_writer.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <stdexcept>

namespace peep::stats {
namespace {

MappedFile create_page(const std::string& path, std::string_view command, const PagePost& first) {
  PageLayout layout;
  layout.pid = getpid();
  layout.start_time_ms = first.statistics.counters[Tag::wall_time];
  layout.board.post(first);
  const std::string contents = std::string(reinterpret_cast<const char*>(&layout), sizeof layout).append(command);

  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) throw_errno("cannot create the page");
  try {
    if (!lock_page(file)) throw_errno("cannot lock the page");
    return MappedFile::filled_with(std::move(file), contents);
  } catch (const std::runtime_error&) {
    unlink(path.c_str());
    throw;
  }
}

}  // namespace

std::unique_ptr<PageWriter> PageWriter::open(std::string_view command, const PagePost& first) {
  try {
    UserFolder folder = UserFolder::open_or_create();
    for (const pid_t pid : folder.pids_with_pages()) {
      if (pid == getpid() || !process_exists(pid)) remove_page_if_stale(folder, pid);
    }
    MappedFile page = create_page(folder.page_path(getpid()), command, first);
    return std::unique_ptr<PageWriter>(new PageWriter(std::move(folder), std::move(page)));
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

void PageWriter::remove_file() const { unlink(folder_.page_path(getpid()).c_str()); }

}  // namespace peep::stats
