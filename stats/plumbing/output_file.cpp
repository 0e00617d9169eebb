#include "stats/plumbing/output_file.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <stdexcept>
#include <tuple>

#include "stats/plumbing/text.h"

namespace peep::stats {
namespace {

std::string describe_output_failure(const std::string& path, const OutputOptions& options) {
  return "cannot write " + escape_for_terminal(options.what.empty() ? path : options.what);
}

// With its last slash.
std::string folder_part(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

// Standard output or error, if one is open on the file, or else -1.
int standard_stream_on(const struct stat& file) {
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat opened {};
    if (fstat(fd, &opened) == 0 && opened.st_dev == file.st_dev && opened.st_ino == file.st_ino) return fd;
  }
  return -1;
}

// The last name in a chain of links, which need not exist. Empty if a link stands for a descriptor, as /dev/fd/3 does.
std::string follow_links(std::string path) {
  char target[PATH_MAX];
  for (ssize_t length = 0; (length = readlink(path.c_str(), target, sizeof target)) > 0;) {
    struct statfs folder {};
    if (statfs((folder_part(path) + ".").c_str(), &folder) == 0 && folder.f_type == PROC_SUPER_MAGIC) return "";
    path = (target[0] == '/' ? "" : folder_part(path)).append(target, length);
  }
  return path;
}

// Empty if what the path names cannot be replaced.
std::string path_to_replace(const std::string& path, const std::string& failure) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) {
    if (errno != ENOENT || path.empty()) throw_errno(failure);
    return follow_links(path);
  }
  if (S_ISDIR(file.st_mode)) throw std::runtime_error(failure + ": it is a directory");
  if (standard_stream_on(file) >= 0) return "";
  if (access(path.c_str(), W_OK) != 0) throw_errno(failure);
  return S_ISREG(file.st_mode) ? follow_links(path) : "";
}

Descriptor open_in_place(const std::string& path, bool waits_for_reader) {
  struct stat file {};
  const int stream = stat(path.c_str(), &file) == 0 ? standard_stream_on(file) : -1;
  // A file must share its position with the stream's other writers, and a socket cannot be opened at all.
  if (stream >= 0 && (S_ISREG(file.st_mode) || S_ISSOCK(file.st_mode))) {
    return Descriptor(fcntl(stream, F_DUPFD_CLOEXEC, 0));
  }
  Descriptor opened(open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC | (waits_for_reader ? 0 : O_NONBLOCK)));
  return opened && fcntl(opened.get(), F_SETFL, O_APPEND) == 0 ? std::move(opened) : Descriptor();
}

// Whether errno says that the folder's names are not ours to change, though a file in it may be.
bool is_folder_closed() { return errno == EACCES || errno == EPERM || errno == EROFS || errno == EBUSY; }

}  // namespace

OutputFile::OutputFile(const std::string& path, const OutputOptions& options)
    : failure_(describe_output_failure(path, options)), path_(path_to_replace(path, failure_)) {
  if (path_.empty()) {
    file_ = open_in_place(path, options.waits_for_reader);
  } else {
    open_draft(options.mode);
  }
  if (!file_) throw_errno(failure_);
}

OutputFile::~OutputFile() {
  if (!draft_path_.empty()) unlink(draft_path_.c_str());
}

std::string OutputFile::check(const std::string& path, const OutputOptions& options) {
  if (path_to_replace(path, describe_output_failure(path, options)).empty()) return "";
  const OutputFile abandoned(path, options);
  return abandoned.path_;
}

void OutputFile::write(std::string_view bytes) {
  if (!write_all(file_.get(), bytes)) throw_errno(failure_);
}

void OutputFile::finish() {
  // A network file system may keep a failed write to itself until some descriptor of the file is closed.
  if (const int copy = fcntl(file_.get(), F_DUPFD_CLOEXEC, 0); copy >= 0 && close(copy) != 0) throw_errno(failure_);
  if (path_.empty() || rename_draft()) return;
  if (!(is_folder_closed() || errno == EXDEV) || !copy_draft()) throw_errno(failure_);
}

// `create` makes a file of the name that it is given, and fails with EEXIST if there is one.
template <class Create>
bool OutputFile::name_draft(Create create) {
  for (int attempt = 0;; ++attempt) {
    std::string name = folder_part(path_) + ".peep-" + std::to_string(getpid()) + "-" + std::to_string(attempt);
    if (create(name.c_str())) {
      draft_path_ = std::move(name);
      return true;
    }
    if (errno != EEXIST) return false;
  }
}

void OutputFile::open_draft(mode_t mode) {
  struct stat old {};
  const bool replaces = stat(path_.c_str(), &old) == 0;
  if (replaces) mode = old.st_mode & ACCESSPERMS;
  // A draft with no name leaves nothing behind even if the process is killed. Not every file system has those.
  file_ = Descriptor(open((folder_part(path_) + ".").c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
  const auto create = [&](const char* name) {
    file_ = Descriptor(open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
    return static_cast<bool>(file_);
  };
  if (!file_ && !name_draft(create) && replaces && is_folder_closed()) {
    file_ = Descriptor(memfd_create("draft", MFD_CLOEXEC));
  }
  if (!file_ || !replaces) return;
  // As far as this user and this file system allow.
  fchmod(file_.get(), mode);
  std::ignore = fchown(file_.get(), -1, old.st_gid);
  std::ignore = fchown(file_.get(), old.st_uid, -1);
}

bool OutputFile::rename_draft() {
  const std::string nameless = "/proc/self/fd/" + std::to_string(file_.get());
  const auto link = [&](const char* name) {
    return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
  };
  if (draft_path_.empty() && !name_draft(link)) return false;
  if (std::rename(draft_path_.c_str(), path_.c_str()) != 0) return false;
  draft_path_.clear();
  return true;
}

// For a file whose name cannot be taken, such as one that is mounted into a container. The room is claimed first, so
// that a full disk is found before the old contents are touched.
bool OutputFile::copy_draft() const {
  const Descriptor target(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  if (!target) return false;
  const off_t old_size = lseek(target.get(), 0, SEEK_END), size = lseek(file_.get(), 0, SEEK_END);
  if (const int cause = size > old_size ? posix_fallocate(target.get(), old_size, size - old_size) : 0; cause != 0) {
    std::ignore = ftruncate(target.get(), old_size);
    errno = cause;
    return false;
  }
  lseek(target.get(), 0, SEEK_SET);
  for (off_t copied = 0; copied < size;) {
    if (TEMP_FAILURE_RETRY(sendfile(target.get(), file_.get(), &copied, size - copied)) <= 0) return false;
  }
  return ftruncate(target.get(), size) == 0;
}

void write_file(const std::string& path, std::string_view bytes, const OutputOptions& options) {
  OutputFile file(path, options);
  file.write(bytes);
  file.finish();
}

}  // namespace peep::stats
