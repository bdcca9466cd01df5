#include "commands/command.hpp"
#include "commands/record.hpp"

namespace setsift {

extern const CommandInfo rank_command;
extern const CommandInfo normalize_command;
extern const CommandInfo models_command;
extern const CommandInfo simulate_command;
extern const CommandInfo merge_command;
extern const CommandInfo report_command;
extern const CommandInfo plot_command;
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
                                   &train_command,     &predict_command, &compare_command,  &merge_command,
                                   &report_command,    &plot_command};

/// A command with its options declared.
struct Bound {
    explicit Bound(const CommandInfo& info) : command(info.make()) {
        command->bind(options, session);
        if (info.has_output) session.bind_common(options);
    }

    std::unique_ptr<Command> command;
    Session session;
    OptionSet options;
};

Table skipped_table(std::vector<Skipped> skipped) {
    const auto key = [](const Skipped& entry) { return std::tie(entry.kind, entry.name, entry.reason); };
    std::ranges::sort(skipped, {}, key);
    const auto same = [&](const Skipped& a, const Skipped& b) { return key(a) == key(b); };
    skipped.erase(std::unique(skipped.begin(), skipped.end(), same), skipped.end());
    Table table{"kind", "name", "reason"};
    for (const Skipped& entry : skipped) table.add_row({entry.kind, entry.name, entry.reason});
    return table;
}

}  // namespace

std::vector<CommandSpec> commands() {
    std::vector<CommandSpec> specs;
    for (const CommandInfo* info : command_table)
        specs.push_back({std::string(info->name), std::string(info->help), Bound(*info).options.specs()});
    return specs;
}

Output run_command(std::string_view name, const Arguments& arguments, Objects objects,
                   const std::function<bool(const Progress&)>& progress) {
    const auto* const info = std::ranges::find(command_table, name, &CommandInfo::name);
    if (info == command_table.end()) refuse("there is no command {}", quote(name));
    Bound bound(**info);
    bound.options.assign(arguments);
    bound.session.start(name, std::move(objects), progress);
    Output output = bound.command->run(bound.session);

    Log log = bound.session.reader().log();
    append(log, output.log);
    output.log = std::move(log);
    output.tables["skipped"] = skipped_table(output.log.skipped);
    output.command = name;
    output.version = version();
    output.options = bound.options.values();
    if (Session& session = bound.session; session.folder() != nullptr) {
        save_run(output, session.wants_report() ? make_report(output) : Report(), session.inputs(),
                 session.kept_files(), *session.folder(), session.context());
    }
    // Said after saving, since a resumed run's files are those of an unbroken one.
    if (bound.session.resumed()) note(output.log, "resumed from the checkpoint");
    return output;
}

}  // namespace setsift
