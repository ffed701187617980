#include <array>

#include "sim/tuning/tunings.hpp"

namespace surefoot {
namespace {

using Tuning = TopDownTuning;

constexpr std::array<std::string_view, 4> kFilters{"lerp", "exponential", "smooth-damp",
                                                   "smoothstep"};

// clang-format off
constexpr auto kTable = std::to_array<Param<Tuning>>({
    {&Tuning::filter,
     {.key = "smoothing.filter", .kind = ParamKind::kChoice, .choices = kFilters,
      .doc = "How each axis of the velocity approaches its target."}},
    {&Tuning::rate,
     {.key = "smoothing.rate", .unit = "1/s", .initial = 6, .min = 0, .max = 1000,
      .doc = "How quickly lerp and exponential close the gap."}},
    {&Tuning::damp_time,
     {.key = "smoothing.damp_time", .unit = "s", .initial = 0.2, .min = 0.001, .max = 100,
      .doc = "The nominal time in which smooth-damp arrives."}},
    {&Tuning::blend,
     {.key = "smoothing.blend", .unit = "share", .initial = 0.1, .min = 0, .max = 1,
      .doc = "The t of smoothstep: each tick closes 3t² - 2t³ of the gap, at any tick rate."}},
    {&Tuning::snap_speed,
     {.key = "smoothing.snap_speed", .unit = "px/s", .initial = 15, .min = 0, .max = 100'000,
      .doc = "Nearer to its target than this, the velocity jumps to it."}},
});
// clang-format on

static_assert(sizeof(Tuning) == kTable.size() * sizeof(double), "Every member needs a row.");

}  // namespace

TopDownTuning read_top_down_tuning(const Params& params) {
  return read_params<Tuning>(kTable, params);
}

std::vector<ParamInfo> top_down_params() {
  std::vector<ParamInfo> params = describe_params(kTable);
  for (ParamInfo& param : params) param.only_when = "controller=top-down";
  return params;
}

}  // namespace surefoot
