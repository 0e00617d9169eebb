#include "stats/options/option_list.h"

namespace peep::stats {
namespace {

constexpr OptionDeclaration kOptions[] = {
    {"stats", "", FlagValue{&PeepOptions::stats}, "Print the counters at exit"},
    {"report", "FILE", TextValue{&PeepOptions::report},
     "Write the counters, regions and profiles as JSON at exit; %p is the pid"},
    {"seed", "N", NumberValue{.member = &PeepOptions::seed, .may_be_zero = true, .largest = INT64_MAX},
     "Make the run repeatable"},
    {"schedule", "TEXT", TextValue{&PeepOptions::schedule}, "Replay a schedule that `peep explore` found"},
    {"races", "", FlagValue{&PeepOptions::races}, "Report data races"},
    {"ignore-race", "FIELD", ListValue{&PeepOptions::ignore_race}, "Not those on these fields, or on what they hold",
     "races"},
    {"profile", "KINDS", ListValue{&PeepOptions::profile},
     "Profile any of alloc,lifetimes,bytecodes,throws,locks,time"},
    {"only", "PATTERN", ListValue{&PeepOptions::only}, "Monitor only these classes, packages (a.b.*) or jars"},
    {"skip", "PATTERN", ListValue{&PeepOptions::skip}, "Charge these to their callers, as the JDK is"},
    {"trace-alloc", "FILE", TextValue{&PeepOptions::trace_alloc}, "Log each allocation and death"},
    {"perf-events", "LIST", TextValue{.member = &PeepOptions::perf_events, .has_commas = true},
     "Count kernel and hardware events by phase"},
    {"perf-phases", "", FlagValue{&PeepOptions::perf_phases}, "List every phase in the report", "perf-events"},
    {"heap-stats", "", FlagValue{&PeepOptions::heap_stats}, "Print the heap walk at exit"},
    {"why", "CLASS", ListValue{&PeepOptions::why},
     "Say at exit what keeps its instances alive; with all, what retains most"},
    {"stream", "DEST", TextValue{&PeepOptions::stream}, "Send frames to a file, tcp://HOST:PORT or unix:PATH"},
    {"interval", "MS", NumberValue{.member = &PeepOptions::interval, .largest = INT32_MAX},
     "Milliseconds between frames (default 1000)", "stream"},
    {"log", "TOPICS", TextValue{.member = &PeepOptions::log, .has_commas = true, .may_be_empty = true},
     "Log any of gc,class,thread,monitor,exception,translate,jni, or all"},
    {"print-code", "PATTERN", ListValue{&PeepOptions::print_code},
     "Show these methods' register code each time that they are translated"},
    {"warm-up", "N", NumberValue{.member = &PeepOptions::warm_up, .largest = INT32_MAX},
     "Optimise a method after N calls or loops (default 1000)"},
    {"gc-stress", "N", NumberValue{.member = &PeepOptions::gc_stress, .largest = INT64_MAX},
     "Collect every N allocations"},
    {"verify-heap", "", FlagValue{&PeepOptions::verify_heap}, "Check the heap after each collection"},
    {"monitor", "", FlagValue{&PeepOptions::monitor},
     "Serve the live monitor while the program runs, and print its URL"},
    {"monitor-port", "N", NumberValue{.member = &PeepOptions::monitor_port, .largest = UINT16_MAX, .is_port = true},
     "The monitor's port (default: a free one)", "monitor"},
    {"debug", "[PORT]", TextValue{&PeepOptions::debug}, "Wait for a Java debugger at PORT or HOST:PORT (default 5005)"},
    {"explore", "", TextValue{.member = &PeepOptions::explore, .may_be_empty = true}, ""},
    {"announce-changes", "", FlagValue{&PeepOptions::announces_changes}, ""},
    {"suite", "", NumberValue{.member = &PeepOptions::suite, .largest = INT32_MAX}, ""},
    {"failure", "", TextValue{&PeepOptions::failure}, ""},
    {"source-file", "", TextValue{&PeepOptions::source_file}, ""},
};

}  // namespace

std::span<const OptionDeclaration> option_list() { return kOptions; }

}  // namespace peep::stats
