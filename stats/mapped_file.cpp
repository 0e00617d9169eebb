#include "stats/mapped_file.h"

#include <sys/mman.h>

namespace peep::stats {

MappedFile MappedFile::for_reading(Descriptor file, size_t size) { return {std::move(file), size, PROT_READ}; }

MappedFile MappedFile::filled_with(Descriptor empty_file, std::string_view contents) {
  if (!write_all(empty_file.get(), contents)) throw_errno("cannot fill a shared file");
  return {std::move(empty_file), contents.size(), PROT_READ | PROT_WRITE};
}

MappedFile::MappedFile(Descriptor file, size_t size, int protection)
    : file_(std::move(file)), memory_(nullptr, Unmapper{size}) {
  void* memory = mmap(nullptr, size, protection, MAP_SHARED, file_.get(), 0);
  if (memory == MAP_FAILED) throw_errno("cannot map a shared file");
  memory_.reset(static_cast<char*>(memory));
}

void MappedFile::Unmapper::operator()(char* memory) const { munmap(memory, size); }

}  // namespace peep::stats
