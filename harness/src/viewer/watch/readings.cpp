#include "viewer/watch/readings.hpp"

#include "harness/run/compare/row_matcher.hpp"
#include "surefoot/harness/divergence.hpp"

namespace surefoot::viewer::watch {
namespace {

std::optional<std::string> text_of(const Trace& trace, const std::string& field, Tick tick) {
  const auto column = find_column(trace.fields, field);
  if (!column || tick >= trace.rows()) return std::nullopt;
  return reading_of(trace.fields[*column], trace.at(tick, *column)).text;
}

}  // namespace

std::vector<FieldPair> pair_fields(const Trace& recorded, const Trace& other, Tick tick) {
  std::vector<FieldPair> pairs;
  const auto add = [&](const Field& field) {
    FieldPair pair{field.name, text_of(recorded, field.name, tick),
                   text_of(other, field.name, tick), field.kind == FieldKind::kNumber};
    pair.differs = pair.recorded && pair.other && pair.recorded != pair.other;
    pairs.push_back(std::move(pair));
  };
  for (const Field& field : recorded.fields) add(field);
  for (const Field& field : other.fields) {
    if (!find_column(recorded.fields, field.name)) add(field);
  }
  return pairs;
}

}  // namespace surefoot::viewer::watch
