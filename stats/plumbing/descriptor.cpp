#include "stats/plumbing/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace peep::stats {

Descriptor::~Descriptor() {
  const int saved_errno = errno;
  if (fd_ >= 0) close(fd_);
  errno = saved_errno;
}

void throw_errno(const std::string& what) { throw std::system_error(errno, std::generic_category(), what); }

void fill_standard_descriptors() {
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(standard, F_GETFD) < 0) open("/dev/null", O_RDONLY);  // which takes the lowest free number
  }
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

void print_output(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) throw_errno("cannot write the output");
}

void print_message(const std::string& message) { write_all(STDERR_FILENO, "peep: " + message + "\n"); }

}  // namespace peep::stats
