#include "commands/record.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "commands/outputs.hpp"
#include "io/delimited.hpp"

namespace setsift {
namespace {

namespace fs = std::filesystem;
using Record = nlohmann::ordered_json;
using Files = std::map<std::string, Output::Writer, std::less<>>;

/// Text, numbers or integers, in the order of `Table::Values`.
constexpr std::string_view type_letters = "tni";

void commit(Files files, const Report& report, Record record, std::span<const std::string> kept,
            std::span<const std::string> inputs, OutputFolder& folder) {
    for (const auto& entry : report) files[entry.first] = [&entry](std::ostream& out) { out << entry.second; };
    std::vector<std::string> names(kept.begin(), kept.end());
    for (const auto& entry : files) names.push_back(entry.first);
    std::ranges::sort(names);
    record["files"] = names;
    files[std::string(OutputFolder::record_name)] =
        text_writer(record.dump(2, ' ', false, Record::error_handler_t::replace) + "\n");
    folder.commit(files, kept, inputs);
}

Record read_record(const fs::path& folder) {
    std::ifstream in(folder / OutputFolder::record_name);
    Record record = Record::parse(in, nullptr, false);
    if (!record.is_object() || !record.contains("column_types"))
        refuse("{}: holds no finished run, since it has no whole run.json", folder.string());
    return record;
}

Table read_table(const fs::path& path, std::string_view types) {
    ByteSource source(path);
    const ReadOptions options;
    Log unread;
    TextFile file(source, options, unread);
    const Row header = split_row(file.next().value_or(""), '\t');
    if (header.size() != types.size()) refuse("{}: does not have the columns that its run wrote", path.string());
    std::vector<Table::Values> columns;
    for (const char type : types)
        columns.push_back(type == 't'   ? Table::Values(Table::Texts())
                          : type == 'n' ? Table::Values(Table::Numbers())
                                        : Table::Values(Table::Integers()));
    while (const auto line = file.next()) {
        Row cells = split_row(*line, '\t');
        if (cells.size() != types.size()) file.refuse_line("does not have the columns that its run wrote");
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (auto* texts = std::get_if<Table::Texts>(&columns[i]))
                texts->push_back(cells[i] == "NA" && i > 0 ? "" : std::move(cells[i]));
            if (auto* numbers = std::get_if<Table::Numbers>(&columns[i]))
                numbers->push_back(to_number(cells[i]).value_or(NAN));
            if (auto* integers = std::get_if<Table::Integers>(&columns[i]))
                integers->push_back(std::llround(to_number(cells[i]).value_or(0)));
        }
    }
    Table table;
    for (std::size_t i = 0; i < header.size(); ++i) table.add_column(header[i], std::move(columns[i]));
    return table;
}

}  // namespace

void save_run(const Output& run, const Report& report, std::span<const InputFile> inputs,
              std::span<const std::string> kept, OutputFolder& folder, const Context& context) {
    Record record{{"program", "setsift"},  {"version", run.version},      {"command", run.command},
                  {"simd", simd_target()}, {"options", Record::object()}, {"inputs", Record::array()}};
    for (const auto& [name, words] : run.options)
        record["options"][name] = words.size() == 1 ? Record(words[0]) : Record(words);
    std::vector<std::string> paths;
    for (const InputFile& file : inputs)
        record["inputs"].push_back({{"path", paths.emplace_back(file.path)}, {"xxh128", file.checksum}});
    record["facts"] = run.facts;
    record["notes"] = run.log.notes;
    record["warnings"] = run.log.warnings;

    Files files = run.others;
    for (const auto& entry : run.tables) {
        files[entry.first + ".tsv"] = [&](std::ostream& out) { write_tsv(out, entry.second, true, context); };
        std::string types;
        for (const Table::Column& column : entry.second.columns()) types += type_letters[column.values.index()];
        record["column_types"][entry.first] = types;
    }
    for (const auto& entry : run.long_tables) {
        files[entry.first + ".tsv"] = [&entry](std::ostream& out) {
            bool first = true;
            entry.second([&](const Table& piece) { write_tsv(out, piece, std::exchange(first, false)); });
        };
    }
    commit(std::move(files), report, std::move(record), kept, paths, folder);
}

Output load_run(const fs::path& folder) {
    const Record record = read_record(folder);
    Output run;
    try {
        record.at("command").get_to(run.command);
        record.at("version").get_to(run.version);
        record.at("facts").get_to(run.facts);
        record.at("notes").get_to(run.log.notes);
        record.at("warnings").get_to(run.log.warnings);
        for (const auto& option : record.at("options").items()) {
            run.options[option.key()] = option.value().is_array() ? option.value().get<std::vector<std::string>>()
                                                                  : std::vector{option.value().get<std::string>()};
        }
        for (const auto& table : record.at("column_types").items()) {
            run.tables[table.key()] =
                read_table(folder / fs::path(table.key() + ".tsv").filename(), table.value().get<std::string>());
        }
    } catch (const Record::exception& error) {
        refuse("{}: its run.json is damaged: {}", folder.string(), error.what());
    }
    if (run.tables.contains("results")) run.others["sets.gmt"] = text_writer(Reader().text(folder / "sets.gmt"));
    return run;
}

void replace_report(const Report& report, OutputFolder& folder) {
    const Record record = read_record(folder.path());
    std::vector<std::string> kept = record.at("files");
    std::erase_if(kept, [](const std::string& name) {
        return name == "report.html" || name.starts_with("figures/") || name.starts_with("exports/");
    });
    commit({}, report, record, kept, {}, folder);
}

}  // namespace setsift
