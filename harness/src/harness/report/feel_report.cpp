// Measured and fitted feel, as text and JSON.

#include <fmt/core.h>

#include <algorithm>

#include "harness/report/command_reports.hpp"
#include "harness/report/json.hpp"
#include "harness/report/markup.hpp"
#include "harness/report/text_table.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

/// Adding 0 turns -0 into 0.
double to_hundredths(double value) { return std::round(value * 100) / 100 + 0.0; }

std::string side_by_side(std::span<const TuningFeel> tunings) {
  std::vector<TableRow> rows{{"", ""}};
  std::string alignments = "<<";
  for (const TuningFeel& tuning : tunings) {
    rows[0].insert(rows[0].end(), {only_printable(tuning.name), ""});
    alignments += "><";
  }
  const auto add_row = [&](std::string_view name, std::string_view unit, auto value_of) {
    TableRow row{std::string(name), std::string(unit)};
    for (const TuningFeel& tuning : tunings) {
      const std::string change = format_metric_change(value_of(tunings.front()), value_of(tuning));
      row.push_back(format_metric(value_of(tuning)));
      row.push_back(change.empty() ? "" : fmt::format("({})", change));
    }
    rows.push_back(std::move(row));
  };
  const auto rate_of = [](const TuningFeel& tuning) { return tuning.feel.tick_rate; };
  if (std::ranges::any_of(tunings, [&](const TuningFeel& one) { return rate_of(one) != 60; })) {
    add_row("tick_rate", "ticks/s", rate_of);
  }
  for (const MetricInfo& info : kMetrics) {
    const auto applies = [&](const TuningFeel& one) {
      return one.feel.side_view || info.of_running();
    };
    if (std::ranges::none_of(tunings, applies)) continue;
    add_row(info.name, info.unit, [&](const TuningFeel& one) { return one.feel[info.metric]; });
  }
  return text_table(rows, alignments);
}

std::string by_tick_rate(const TuningFeel& tuning) {
  std::vector<TableRow> rows{{"Ticks a second", ""}};
  for (const Feel& feel : tuning.at_rates) rows[0].push_back(std::to_string(feel.tick_rate));
  rows[0].emplace_back("changes by");
  for (const Metric metric : kRateMetrics) {
    const MetricInfo& info = info_of(metric);
    TableRow row{std::string(info.label), std::string(info.counts_ticks() ? "s" : info.unit)};
    for (const Feel& feel : tuning.at_rates) {
      const std::optional<double> value = in_real_time(feel, metric);
      row.push_back(value ? fmt::format("{:.{}f}", *value, info.counts_ticks() ? 3 : 2) : "-");
    }
    const std::optional<double> change = change_with_tick_rate(tuning, metric);
    row.push_back(change ? fmt::format("{:.0f}%", *change) : "-");
    rows.push_back(std::move(row));
  }
  return fmt::format("\n{} at other tick rates:\n{}", only_printable(tuning.name),
                     text_table(rows, std::string(2, '<').append(rows[0].size() - 2, '>')));
}

Json tuning_json(const TuningFeel& tuning) {
  Json json{{"name", tuning.name}, {"tick_rate", tuning.feel.tick_rate}};
  for (const MetricInfo& info : kMetrics) json[info.name] = number_json(tuning.feel[info.metric]);
  json["tick_rates"] = Json::array();
  for (const Feel& feel : tuning.at_rates) {
    Json row{{"tick_rate", feel.tick_rate}};
    for (const Metric metric : kRateMetrics) row[info_of(metric).name] = number_json(feel[metric]);
    json["tick_rates"].push_back(std::move(row));
  }
  Json& changes = json["tick_rate_change_percent"];
  if (tuning.at_rates.empty()) return json;
  for (const Metric metric : kRateMetrics) {
    changes[info_of(metric).name] = number_json(change_with_tick_rate(tuning, metric));
  }
  return json;
}

}  // namespace

std::string format_metric(std::optional<double> value) {
  return value ? format_number(to_hundredths(*value)) : "-";
}

std::string format_metric_change(std::optional<double> before, std::optional<double> after) {
  if (!before || !after) return "";
  const double change = to_hundredths(*after) - to_hundredths(*before);
  return change == 0 ? "" : fmt::format("{}{}", change > 0 ? "+" : "", format_metric(change));
}

std::string feel_text(std::span<const TuningFeel> tunings) {
  std::string text = side_by_side(tunings);
  for (const TuningFeel& tuning : tunings) {
    if (!tuning.at_rates.empty()) text += by_tick_rate(tuning);
  }
  return text;
}

std::string feel_json(std::span<const TuningFeel> tunings) {
  Json list = Json::array();
  for (const TuningFeel& tuning : tunings) list.push_back(tuning_json(tuning));
  return json_text({{"tunings", list}});
}

std::string fit_text(const FitRequest& request, const Params& start, const Feel& start_feel,
                     const Fit& fit, const std::string& output, std::span<const LineEdit> edits) {
  std::vector<TableRow> metrics{{"", "", "was", "wanted", "measured", ""}};
  for (const Want& want : request.wants) {
    const MetricInfo& info = info_of(want.metric);
    const std::optional<double> measured = fit.feel[want.metric];
    const std::string miss =
        measured ? fmt::format("off by {}", format_metric_change(want.value, measured))
                 : "can't be measured";
    metrics.push_back({std::string(info.name), std::string(info.unit),
                       format_metric(start_feel[want.metric]), format_number(want.value),
                       format_metric(measured), is_met(want, fit.feel) ? "" : miss});
  }
  std::vector<TableRow> keys{{"", "", "was", fit.reached ? "now" : "nearest"}};
  for (std::size_t i = 0; i < request.keys.size(); ++i) {
    const ParamInfo& param = *request.keys[i];
    keys.push_back({std::string(param.key), std::string(param.unit),
                    format_param(param, param_value(param, start)), fit.settings[i].value});
  }
  std::string text = text_table(metrics, "<<>>><") + '\n' + text_table(keys, "<<>>") + '\n';
  if (!fit.reached) {
    return text + "Not reached, so nothing was written. Vary more keys, or want less.\n";
  }
  if (!edits.empty()) text += "The game is unchanged. To get this feel, change these lines:\n";
  for (const LineEdit& edit : edits) {
    text += fmt::format("  {}\n  - {}\n  + {}\n", edit.place, edit.before, edit.after);
  }
  return output.empty() ? text : text + "Saved the tuning to " + output + '\n';
}

std::string fit_json(const FitRequest& request, const Fit& fit, const std::string& output,
                     std::span<const LineEdit> edits) {
  const bool saved = fit.reached && !output.empty();
  Json json{{"reached", fit.reached}, {"output", saved ? Json(output) : Json()}};
  for (const LineEdit& edit : edits) {
    json["lines"].push_back(
        {{"place", edit.place}, {"before", edit.before}, {"after", edit.after}});
  }
  for (const Want& want : request.wants) {
    json["metrics"].push_back({{"name", info_of(want.metric).name},
                               {"wanted", number_json(want.value)},
                               {"measured", number_json(fit.feel[want.metric])},
                               {"reached", is_met(want, fit.feel)}});
  }
  for (const Setting& setting : fit.settings) {
    json["values"][setting.key] = number_json(parse_number(setting.value, setting.place));
  }
  return json_text(json);
}

}  // namespace surefoot
