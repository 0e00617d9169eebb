#include "stats/report.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <stdexcept>

#include "stats/descriptor.h"
#include "stats/sample_text.h"

namespace peep::stats {
namespace {

constexpr int kReportFormat = 1;

bool is_open_as(int fd, const struct stat& file) {
  struct stat opened {};
  return fstat(fd, &opened) == 0 && opened.st_dev == file.st_dev && opened.st_ino == file.st_ino;
}

bool write_parts(const Descriptor& file, std::span<const std::string_view> parts) {
  return std::ranges::all_of(parts, [&](std::string_view part) { return write_all(file.get(), part); });
}

Descriptor create_new(const std::string& path) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
}

}  // namespace

ReportFile::ReportFile(const std::string& path) : failure_("cannot write the report " + path), path_(path) {
  struct stat file {};
  if (stat(path.c_str(), &file) == 0) {
    if (S_ISDIR(file.st_mode)) throw std::runtime_error(failure_ + ": it is a directory");
    if (access(path.c_str(), W_OK) != 0) throw_errno(failure_);
    replaceable_ = S_ISREG(file.st_mode) && !is_open_as(STDOUT_FILENO, file) && !is_open_as(STDERR_FILENO, file);
    if (!replaceable_) return;
    // Replace the file that a symbolic link names, and keep the link.
    char resolved[PATH_MAX];
    if (realpath(path.c_str(), resolved) == nullptr) throw_errno(failure_);
    path_ = resolved;
  }
  if (!create_new(temporary_path())) throw_errno(failure_);
  unlink(temporary_path().c_str());
}

void ReportFile::write(const Sample& counters, std::string_view more) const {
  const std::string start = "{\n  \"format\": " + std::to_string(kReportFormat) + ",\n  \"counters\": {\n    " +
                            format_json_members(counters, ",\n    ") + "\n  }";
  const Parts text = {start, more, "\n}\n"};
  if (replaceable_) {
    replace(text);
  } else {
    append(text);
  }
}

std::string ReportFile::temporary_path() const { return path_ + "." + std::to_string(getpid()) + ".tmp"; }

void ReportFile::append(const Parts& text) const {
  // Opened without blocking, because a FIFO that nobody reads must not hold up the exit.
  const Descriptor file(open(path_.c_str(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
  if (!file || fcntl(file.get(), F_SETFL, O_APPEND) != 0 || !write_parts(file, text)) throw_errno(failure_);
}

void ReportFile::replace(const Parts& text) const {
  const std::string temporary = temporary_path();
  const Descriptor file = create_new(temporary);
  if (!file) throw_errno(failure_);
  if (write_parts(file, text) && std::rename(temporary.c_str(), path_.c_str()) == 0) return;
  const int cause = errno;
  unlink(temporary.c_str());
  errno = cause;
  throw_errno(failure_);
}

}  // namespace peep::stats
