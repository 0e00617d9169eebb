#include <fcntl.h>
#include <unistd.h>

#include <map>
#include <memory>

#include "stats/plumbing/descriptor.h"
#include "stats/plumbing/socket_address.h"
#include "tools/commands/commands.h"
#include "tools/frames/frame_formatter.h"
#include "tools/frames/frame_reader.h"
#include "tools/frames/listener.h"

namespace peep::tools {
namespace {

constexpr const char* kDecodeFooter = R"(Examples:
  peep decode run.frames --format csv
  peep decode --listen tcp://127.0.0.1:7000 --delta &
  peep run --stream tcp://127.0.0.1:7000 programs/PerfMeter.java)";

const std::map<std::string, FrameFormat> kFormats = {
    {"table", FrameFormat::table}, {"csv", FrameFormat::csv}, {"json", FrameFormat::json}};

struct DecodeOptions {
  std::string file;
  std::string listen_address;
  std::string format = "table";
  bool json = false;
  bool delta = false;
};

void print_frames(int fd, const std::string& name, const DecodeOptions& options) {
  FrameReader reader(fd, name);
  FrameFormatter formatter(options.json ? FrameFormat::json : kFormats.at(options.format), options.delta);
  while (const std::optional<stats::Sample> frame = reader.next()) {
    // Unbuffered, so that a live stream shows as it arrives.
    stats::print_output(formatter.add(*frame));
  }
  if (const std::string ending = reader.describe_ending(); !ending.empty()) stats::print_message(ending);
}

stats::Descriptor accept_one_sender(const std::string& address) {
  Listener listener(address);
  stats::print_message("listening on " + listener.address());
  return listener.accept();
}

void decode(const DecodeOptions& options) {
  if (!options.listen_address.empty()) {
    print_frames(accept_one_sender(options.listen_address).get(), "the sender's data", options);
  } else if (options.file == "-") {
    print_frames(STDIN_FILENO, "standard input", options);
  } else if (!options.file.empty()) {
    const stats::Descriptor file(open(options.file.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) stats::throw_errno("cannot read " + options.file);
    print_frames(file.get(), options.file, options);
  } else {
    throw CLI::RequiredError("A FILE, - or --listen ADDRESS");
  }
}

const Subcommand kDecode([](CLI::App& app) {
  const auto options = std::make_shared<DecodeOptions>();
  CLI::App* command = app.add_subcommand("decode", "Print the frames of --stream or sendStatData");
  CLI::Option* file = command->add_option("FILE", options->file, "A file of frames, or - for standard input");
  file->type_name("");
  command->add_option("--listen", options->listen_address, "Read from one sender on tcp://HOST:PORT or unix:PATH")
      ->option_text("ADDRESS")
      ->check([](const std::string& text) {
        return stats::names_socket(text) ? "" : "expected tcp://HOST:PORT or unix:PATH";
      })
      ->excludes(file);
  CLI::Option* format =
      command->add_option("--format", options->format, "table (the default), csv, or json: an object a line");
  format->option_text("FORMAT")->check(CLI::IsMember(kFormats));
  command->add_flag("--json", options->json, "The same as --format json")->excludes(format);
  command->add_flag("--delta", options->delta, "Show changes between frames, and the user, GC and idle shares of time");
  command->footer(kDecodeFooter)->callback([options] { decode(*options); });
});

}  // namespace
}  // namespace peep::tools
