#include <ostream>

#include "cli/commands.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

/// Adds a comma and `text`, quoted as RFC 4180 says if it needs that.
void append_cell(std::string& csv, const std::string& text) {
  csv += ',';
  if (text.find_first_of(",\"\r\n") == std::string::npos) {
    csv += text;
    return;
  }
  csv += '"';
  for (const char letter : text) csv.append(letter == '"' ? 2 : 1, letter);
  csv += '"';
}

void append_row(std::string& csv, std::uint64_t tick, std::span<const Field> fields,
                std::span<const double> row) {
  csv += std::to_string(tick);
  for (std::size_t i = 0; i < fields.size(); ++i) append_cell(csv, format_value(fields[i], row[i]));
  csv += '\n';
}

Exit trace(const Arguments& arguments, Context& context) {
  ReplayReader reader(arguments.text("REPLAY"));
  const std::vector<Field>& fields = reader.fields();
  std::string csv = "tick";
  for (const Field& field : fields) append_cell(csv, field.name);
  csv += '\n';
  append_row(csv, 0, fields, reader.first_row());

  while (context.out << csv) {
    const std::optional<Batch> batch = reader.next();
    if (!batch) break;
    csv.clear();
    for (std::size_t i = 0; i < batch->inputs.size(); ++i) {
      append_row(csv, batch->first_tick + i, fields, batch->rows.subspan(i * fields.size()));
    }
  }
  return Exit::kOk;
}

}  // namespace

Command trace_command() {
  return {.name = "trace",
          .summary = "Print a replay's stored trajectory as CSV",
          .example = "trace run.replay > run.csv",
          .options = {{"REPLAY", Arity::kRequired, "", "A .replay file"}},
          .run = trace,
          .plays_project = false};
}

}  // namespace surefoot
