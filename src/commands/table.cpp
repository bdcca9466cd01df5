#include <nlohmann/json.hpp>
#include <ostream>

#include "commands/command.hpp"

namespace setsift {

extern const CommandInfo rank_command;
extern const CommandInfo normalize_command;
extern const CommandInfo models_command;
extern const CommandInfo simulate_command;
extern const CommandInfo merge_command;
extern const CommandInfo score_command;
extern const CommandInfo prerank_command;
extern const CommandInfo ora_command;
extern const CommandInfo classify_command;
extern const CommandInfo train_command;
extern const CommandInfo predict_command;
extern const CommandInfo compare_command;

namespace {

constexpr std::array command_table{&rank_command,      &prerank_command, &ora_command,      &score_command,
                                   &normalize_command, &models_command,  &simulate_command, &classify_command,
                                   &train_command,     &predict_command, &compare_command,  &merge_command};

/// A command with its options declared.
struct Bound {
    explicit Bound(const CommandInfo& info) : command(info.make()) {
        command->bind(options, session);
        session.bind_common(options);
    }

    std::unique_ptr<Command> command;
    Session session;
    OptionSet options;
};

Table skipped_table(std::vector<Skipped> skipped) {
    const auto key = [](const Skipped& entry) { return std::tie(entry.kind, entry.name, entry.reason); };
    std::ranges::sort(skipped, {}, key);
    skipped.erase(std::ranges::unique(skipped, {}, key).begin(), skipped.end());
    Table table{"kind", "name", "reason"};
    for (const Skipped& entry : skipped) table.add_row({entry.kind, entry.name, entry.reason});
    return table;
}

void save(std::string_view command, Bound& bound, const Output& output) {
    auto files = output.others;
    for (const auto& entry : output.tables)
        files[entry.first + ".tsv"] = [&entry](std::ostream& out) { write_tsv(out, entry.second); };
    for (const auto& entry : output.long_tables) {
        files[entry.first + ".tsv"] = [&entry](std::ostream& out) {
            bool first = true;
            entry.second([&](const Table& piece) { write_tsv(out, piece, std::exchange(first, false)); });
        };
    }

    nlohmann::ordered_json record{
        {"program", "setsift"}, {"version", version()}, {"command", command}, {"simd", simd_target()}};
    const Arguments values = bound.options.values();
    for (const OptionSpec& spec : bound.options.specs()) {
        const auto found = values.find(spec.name);
        auto& entry = record["options"][spec.name];
        if (found != values.end())
            entry = spec.kind == OptionSpec::Kind::repeated ? nlohmann::json(found->second)
                                                            : nlohmann::json(found->second[0]);
    }
    std::vector<std::string> inputs;
    for (const InputFile& file : bound.session.reader().files()) {
        record["inputs"].push_back({{"path", file.path}, {"xxh128", file.checksum}});
        inputs.push_back(file.path);
    }
    record["notes"] = output.log.notes;
    record["warnings"] = output.log.warnings;
    for (const auto& entry : files) record["files"].push_back(entry.first);
    for (const std::string& name : bound.session.kept_files()) record["files"].push_back(name);
    files[std::string(OutputFolder::record_name)] = [&](std::ostream& out) {
        out << record.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
    };
    bound.session.folder()->commit(files, bound.session.kept_files(), inputs);
}

}  // namespace

std::vector<CommandSpec> commands() {
    std::vector<CommandSpec> specs;
    for (const CommandInfo* info : command_table)
        specs.push_back({std::string(info->name), std::string(info->help), Bound(*info).options.specs()});
    return specs;
}

Output run_command(std::string_view name, const Arguments& arguments,
                   const std::function<bool(const Progress&)>& progress) {
    const auto* const info = std::ranges::find(command_table, name, &CommandInfo::name);
    if (info == command_table.end()) refuse("there is no command {}", quote(name));
    Bound bound(**info);
    bound.options.assign(arguments);
    bound.session.start(name, progress);
    Output output = bound.command->run(bound.session);

    Log log = bound.session.reader().log();
    append(log, output.log);
    output.log = std::move(log);
    output.tables["skipped"] = skipped_table(output.log.skipped);
    if (bound.session.folder() != nullptr) save(name, bound, output);
    return output;
}

}  // namespace setsift
