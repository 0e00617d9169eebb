#include "tools/explore/shares.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace peep::tools::explore {

std::vector<stats::SiteShare> share_out(const std::vector<stats::SiteSighting>& sightings) {
  std::map<uint32_t, stats::SiteSighting> sites;
  for (const stats::SiteSighting& seen : sightings) {
    stats::SiteSighting& site = sites.try_emplace(seen.site, seen).first->second;
    site.visits = std::max(site.visits, seen.visits);
    site.is_contested |= seen.is_contested;
  }
  std::map<uint32_t, int> contested_in_context;
  for (const auto& [key, site] : sites) contested_in_context[site.context] += site.is_contested != 0 ? 1 : 0;
  const auto weight_of = [&](const stats::SiteSighting& site) {
    if (site.is_contested == 0) return 0.0;
    return site.context == 0 ? 1.0 : 1 / std::sqrt(contested_in_context[site.context]);
  };
  double total = 0;
  for (const auto& [key, site] : sites) total += weight_of(site);

  std::vector<stats::SiteShare> shares;
  shares.reserve(sites.size());
  for (const auto& [key, site] : sites) {
    shares.push_back({key, static_cast<float>(weight_of(site) / std::max(total, 1.0)), site.visits});
  }
  return shares;
}

}  // namespace peep::tools::explore
