#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "stats/plumbing/descriptor.h"

namespace peep::stats {

// An open file and a shared mapping of it. Failures are thrown as std::runtime_error.
class MappedFile {
 public:
  static MappedFile for_reading(Descriptor file, size_t size);

  // Makes a new file that only this user can read, and locks it before it has any contents. Those are written and
  // then mapped, so that a full disk is an error now and not a SIGBUS later. A failure leaves no file.
  static MappedFile create(const Descriptor& folder, const std::string& name, bool (*lock)(const Descriptor&),
                           std::string_view contents);

  const Descriptor& file() const { return file_; }
  char* data() const { return memory_.get(); }

 private:
  struct Unmapper {
    void operator()(char* memory) const;
    size_t size;
  };

  MappedFile(Descriptor file, size_t size, int protection);

  Descriptor file_;
  std::unique_ptr<char, Unmapper> memory_;
};

}  // namespace peep::stats
