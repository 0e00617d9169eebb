#pragma once

#include <optional>
#include <string>

#include "stats/page/page.h"

namespace peep::monitor {

inline constexpr const char* kMetricsType = "text/plain; version=0.0.4; charset=utf-8";

// In Prometheus's text format. With no running VM there is only `peep_up 0`, so that no figure looks current.
std::string format_metrics(const std::optional<stats::Snapshot>& running);

}  // namespace peep::monitor
