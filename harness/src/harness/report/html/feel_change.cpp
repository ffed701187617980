#include "harness/report/html/feel_change.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "harness/report/counted.hpp"
#include "harness/report/html/fragments.hpp"
#include "harness/report/html/track.hpp"
#include "harness/report/svg_parts.hpp"
#include "harness/run/bounds.hpp"

namespace surefoot::html {
namespace {

using Curve = std::vector<Vec2>;

std::string metrics(const Feel& before, const Feel& now) {
  std::string rows;
  std::size_t unchanged = 0;
  for (const MetricInfo& info : kMetrics) {
    const std::optional<double> was = before[info.metric];
    const std::optional<double> is = now[info.metric];
    if (!was && !is) continue;
    if (format_metric(was) == format_metric(is)) {
      ++unchanged;
      continue;
    }
    rows += fmt::format(
        "<tr><th>{} <small>{}</small></th><td>{}</td><td><b>{}</b></td><td>{}</td></tr>",
        info.label, info.unit, format_metric(was), format_metric(is),
        was && is ? difference(*was, *is) : "");
  }
  if (rows.empty()) return fmt::format("<p>No change in {}.</p>", counted(unchanged, "measure"));
  return table("<th>Measure</th><th>Recorded</th><th>Now</th><td></td>", rows) +
         (unchanged == 0 ? ""
                         : fmt::format(R"(<p class="note">No change in {}.</p>)",
                                       counted(unchanged, "other measure")));
}

/// y is upwards from the axis. Unless `to_scale`, each axis is stretched to fill the plot.
std::string plot(const Curve& before, const Curve& now, bool to_scale) {
  constexpr Vec2 kSize{320, 100};
  Curve all{Vec2{}};
  all.insert(all.end(), before.begin(), before.end());
  all.insert(all.end(), now.begin(), now.end());
  if (before == now || !std::ranges::all_of(all, [](Vec2 point) { return is_drawable(point); })) {
    return "";
  }
  const Rect bounds = bounds_around(all);
  Vec2 scale{kSize.x / std::max(bounds.width(), 1e-3), kSize.y / std::max(bounds.height(), 1e-3)};
  if (to_scale) scale.x = scale.y = std::min(scale.x, scale.y);
  const auto data = [&](const Curve& curve) {
    Track track;
    for (const Vec2 point : curve) {
      track.push_back(
          {track.size(),
           {(point.x - bounds.left) * scale.x, kSize.y - (point.y - bounds.top) * scale.y}});
    }
    return line_data(positions_during(simplified(track, 0.1), {0, curve.size()}));
  };
  return fmt::format(
      R"(<svg class="plot" viewBox="0 0 {0} {1}" preserveAspectRatio="xMinYMax" role="img" aria-label="As recorded, and now">)"
      R"(<path class="axis" d="M0 {2}h{0}"/><path class="path recorded" d="{3}"/><path class="path now" d="{4}"/></svg>)"
      R"(<ul class="keys"><li class="recorded">{5}</li><li class="now">{6}</li></ul>)",
      kSize.x, kSize.y, coordinate(kSize.y + bounds.top * scale.y), data(before), data(now),
      path_key("recorded"), path_key("now"));
}

/// Speed over seconds: from rest to top speed, and straight back.
Curve start_and_stop(const Feel& feel) {
  Curve curve;
  for (const auto* speeds : {&feel.curves.start, &feel.curves.stop}) {
    for (const double speed : *speeds) {
      curve.push_back({static_cast<double>(curve.size()) / feel.tick_rate, speed});
    }
  }
  return curve;
}

}  // namespace

std::string feel_change(const Feel& before, const Feel& now) {
  const std::string plots =
      section("A running jump", plot(before.curves.jump, now.curves.jump, true)) +
      section("Speed, starting and stopping",
              plot(start_and_stop(before), start_and_stop(now), false));
  return plots + section("Feel, measured by playing", metrics(before, now));
}

}  // namespace surefoot::html
