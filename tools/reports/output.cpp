#include "tools/reports/output.h"

#include <zlib.h>

#include <new>

namespace peep::tools::reports {
namespace {

constexpr size_t kOutputBufferBytes = size_t{64} << 10;

}  // namespace

void Output::EndCompression::operator()(z_stream* stream) const {
  deflateEnd(stream);
  delete stream;
}

Output::Output(const std::string& path, bool gzip) {
  if (!path.empty()) file_.emplace(path);
  if (!gzip) return;
  constexpr int kWindowWithGzipHeader = MAX_WBITS + 16, kMemoryLevel = 8;
  compressor_.reset(new z_stream{});
  if (deflateInit2(compressor_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, kWindowWithGzipHeader, kMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

void Output::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= kOutputBufferBytes) flush(false);
}

void Output::close() {
  flush(true);
  if (file_) file_->finish();
}

void Output::flush(bool is_last) {
  if (compressor_) {
    std::string packed(kOutputBufferBytes, '\0');
    compressor_->next_in = reinterpret_cast<Bytef*>(buffer_.data());
    compressor_->avail_in = buffer_.size();
    do {
      compressor_->next_out = reinterpret_cast<Bytef*>(packed.data());
      compressor_->avail_out = packed.size();
      deflate(compressor_.get(), is_last ? Z_FINISH : Z_NO_FLUSH);
      deliver({packed.data(), packed.size() - compressor_->avail_out});
    } while (compressor_->avail_out == 0);
  } else {
    deliver(buffer_);
  }
  buffer_.clear();
}

void Output::deliver(std::string_view bytes) { file_ ? file_->write(bytes) : stats::print_output(bytes); }

}  // namespace peep::tools::reports
