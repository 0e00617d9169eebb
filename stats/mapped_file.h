#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "stats/descriptor.h"

namespace peep::stats {

// An open file and a shared mapping of it. Failures are thrown as std::runtime_error.
class MappedFile {
 public:
  static MappedFile for_reading(Descriptor file, size_t size);

  // Writes the contents before mapping them, so that a full disk is an error now and not a SIGBUS later.
  static MappedFile filled_with(Descriptor empty_file, std::string_view contents);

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
