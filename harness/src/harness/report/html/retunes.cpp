#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <map>
#include <vector>

#include "harness/engines/bounds.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/markup.hpp"
#include "surefoot/core/tuning.hpp"
#include "surefoot/harness/feel.hpp"

namespace surefoot::html {
namespace {

constexpr std::size_t kOpenGroups = 2;
/// Each takes two measurements of feel.
constexpr std::size_t kMostMeasuredGroups = 8;
constexpr std::size_t kMostTuningsOfGroup = 3;
constexpr std::size_t kMostNames = 3;

using Group = std::vector<const TestResult*>;

/// Largest first.
template <class Key>
std::vector<Group> grouped(const Group& tests, Key key) {
  std::map<decltype(key(*tests.front())), Group> by_key;
  for (const TestResult* test : tests) by_key[key(*test)].push_back(test);
  std::vector<Group> groups;
  groups.reserve(by_key.size());
  for (auto& entry : by_key) groups.push_back(std::move(entry.second));
  std::ranges::stable_sort(groups, std::greater{}, [](const Group& group) { return group.size(); });
  return groups;
}

std::string names(const Group& tests) {
  std::string markup;
  for (std::size_t i = 0; i < std::min(tests.size(), kMostNames); ++i) {
    markup += (i == 0 ? "" : ", ") + code(tests[i]->test.name);
  }
  if (tests.size() > kMostNames) markup += fmt::format(" and {} more", tests.size() - kMostNames);
  return markup;
}

/// A sign and a percentage, or nothing if the values are equal.
std::string difference(double before, double now) {
  if (before == now) return "";
  const char* arrow = now > before ? "▲" : "▼";
  const double percent = 100 * (now - before) / std::abs(before);
  if (!(std::abs(percent) < 1000)) return fmt::format("{} {:+.3g}", arrow, now - before);
  return fmt::format("{} {:+.{}f}%", arrow, percent, std::abs(percent) < 10 ? 1 : 0);
}

std::string parameter_row(const ValueChange& value, const capture::TestScene* scene,
                          const GameInfo& game) {
  const ParamInfo* param = find_param(game, value.key);
  std::string step;
  if (scene != nullptr && param != nullptr && param->kind != ParamKind::kFlag &&
      param->kind != ParamKind::kChoice && scene->tuning_before.contains(value.key) &&
      scene->tuning_now.contains(value.key)) {
    step = difference(scene->tuning_before.at(value.key), scene->tuning_now.at(value.key));
  }
  return fmt::format(
      R"(<tr><th title="{}">{} <small>{}</small></th><td>{}</td><td><b>{}</b></td><td>{}</td></tr>)",
      escape_xml(param != nullptr ? param->doc : ""), code(value.key),
      escape_xml(param != nullptr ? param->unit : ""), escape_xml(value.before),
      escape_xml(value.after), step);
}

std::string parameters(const TestResult& test, const GameInfo& game) {
  std::string rows;
  for (const ValueChange& value : test.diff.changes.tuning) {
    rows += parameter_row(value, test.footage.get(), game);
  }
  return section("Parameters", table("<th>Key</th><th>Recorded</th><th>Now</th><td></td>", rows));
}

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
  if (before == now ||
      !std::ranges::all_of(all, [](Vec2 point) { return capture::is_drawable(point); })) {
    return "";
  }
  const Rect bounds = bounds_around(all);
  Vec2 scale{kSize.x / std::max(bounds.width(), 1e-3), kSize.y / std::max(bounds.height(), 1e-3)};
  if (to_scale) scale.x = scale.y = std::min(scale.x, scale.y);
  const auto data = [&](const Curve& curve) {
    capture::Track track;
    for (const Vec2 point : curve) {
      track.push_back(
          {track.size(),
           {(point.x - bounds.left) * scale.x, kSize.y - (point.y - bounds.top) * scale.y}});
    }
    return line_data(positions_during(simplified(track, 0.1)));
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

std::string feel_of(const TestResult& test, const GameType& game) {
  try {
    const Feel before = measure_feel(game, test.footage->tuning_before);
    const Feel now = measure_feel(game, test.footage->tuning_now);
    return section("A running jump", plot(before.curves.jump, now.curves.jump, true)) +
           section("Speed, starting and stopping",
                   plot(start_and_stop(before), start_and_stop(now), false)) +
           section("Feel, measured by playing", metrics(before, now));
  } catch (const std::exception& exception) {
    return section("Feel", "<p>It could not be measured: " + code(exception.what()) + "</p>");
  }
}

/// The same change may have been made to several tunings, and feel different in each.
std::string other_tunings(const std::vector<Group>& tunings, const GameType& game) {
  if (tunings.size() < 2) return "";
  std::string markup;
  const std::size_t shown = std::min(tunings.size(), kMostTuningsOfGroup);
  for (std::size_t i = 1; i < shown; ++i) {
    markup += fmt::format(R"(<p class="note">The tuning of {}</p><div class="facts">{}</div>)",
                          names(tunings[i]), feel_of(*tunings[i].front(), game));
  }
  if (tunings.size() > shown) {
    markup += fmt::format(R"(<p class="note">{} more, not measured.</p>)", tunings.size() - shown);
  }
  return fmt::format(
      R"(<details class="more"><summary>That is the feel in {} of these tests. The rest have {}</summary>{}</details>)",
      tunings.front().size(), counted(tunings.size() - 1, "other tuning"), markup);
}

std::string card(const Group& tests, const GameType& game, bool with_feel) {
  std::string feel;
  std::string others;
  if (with_feel &&
      std::ranges::all_of(tests, [](auto* test) { return test->footage != nullptr; })) {
    const std::vector<Group> tunings =
        grouped(tests, [](const TestResult& test) { return test.footage->tuning_now; });
    feel = feel_of(*tunings.front().front(), game);
    others = other_tunings(tunings, game);
  }
  return fmt::format(R"(<div class="retune"><p>In {}: {}</p><div class="facts">{}{}</div>{}</div>)",
                     counted(tests.size(), "test"), names(tests),
                     parameters(*tests.front(), game.info), feel, others);
}

}  // namespace

std::string retunes(std::span<const TestResult> results, const GameType& game) {
  Group retuned;
  for (const TestResult& result : results) {
    if (!result.diff.changes.tuning.empty()) retuned.push_back(&result);
  }
  if (retuned.empty()) return "";
  const std::vector<Group> groups = grouped(retuned, [](const TestResult& test) {
    std::string changes;
    for (const ValueChange& value : test.diff.changes.tuning)
      changes += format_change(value) + '\n';
    return changes;
  });

  const bool measurable = !why_feel_is_unknown(game);
  std::string open;
  std::string folded;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    (i < kOpenGroups ? open : folded) +=
        card(groups[i], game, measurable && i < kMostMeasuredGroups) + '\n';
  }
  if (!folded.empty()) {
    folded = fmt::format(R"(<details class="more"><summary>{} of changes</summary>{}</details>)",
                         counted(groups.size() - kOpenGroups, "more set"), folded);
  }
  return R"(<section id="tuning"><h2>What changed in the tuning</h2>)" + open + folded +
         "</section>";
}

}  // namespace surefoot::html
