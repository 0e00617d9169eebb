#include "stats/plumbing/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <stdexcept>

namespace peep::stats {

MappedFile MappedFile::for_reading(Descriptor file, size_t size) { return {std::move(file), size, PROT_READ}; }

MappedFile MappedFile::create(const Descriptor& folder, const std::string& name, bool (*lock)(const Descriptor&),
                              std::string_view contents) {
  Descriptor file(openat(folder.get(), name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) throw_errno("cannot create a shared file");
  try {
    if (!lock(file) || !write_all(file.get(), contents)) throw_errno("cannot fill a shared file");
    return {std::move(file), contents.size(), PROT_READ | PROT_WRITE};
  } catch (const std::runtime_error&) {
    unlinkat(folder.get(), name.c_str(), 0);
    throw;
  }
}

MappedFile::MappedFile(Descriptor file, size_t size, int protection)
    : file_(std::move(file)), memory_(nullptr, Unmapper{size}) {
  void* memory = mmap(nullptr, size, protection, MAP_SHARED, file_.get(), 0);
  if (memory == MAP_FAILED) throw_errno("cannot map a shared file");
  memory_.reset(static_cast<char*>(memory));
}

void MappedFile::Unmapper::operator()(char* memory) const { munmap(memory, size); }

}  // namespace peep::stats
