#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace peep::stats {

// Owns a file descriptor. A negative one, as a failed system call returns, is empty.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  // Leaves errno alone, so that a failure can be reported after the cleaning up.
  ~Descriptor();

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

// Throws a std::system_error that reads "WHAT: the meaning of errno".
[[noreturn]] void throw_errno(const std::string& what);

// Opens /dev/null, for reading, on whichever of descriptors 0 to 2 are closed. Writes to them still fail, and no file
// that is opened later takes their place.
void fill_standard_descriptors();

// Writes to a blocking descriptor. Returns false, with errno set, on failure.
bool write_all(int fd, std::string_view bytes);

// Writes to standard output. Throws std::runtime_error if that fails.
void print_output(std::string_view text);

// Prints "peep: MESSAGE" on standard error.
void print_message(const std::string& message);

}  // namespace peep::stats
