#include "commands/command.hpp"
#include "commands/record.hpp"
#include "report/pages.hpp"

namespace setsift {
namespace {

/// Builds a report from saved tables, which may have been edited since.
template <class Build>
Report from_folder(const std::vector<std::string>& folders, Build build) {
    if (folders.size() != 1) refuse("give one folder: the --out of a finished run");
    try {
        return build(load_run(folders[0]));
    } catch (const std::logic_error& error) {
        refuse("{}: its tables are not as its run wrote them ({})", folders[0], error.what());
    }
}

class ReportCommand : public Command {
public:
    void bind(OptionSet& set, Session&) override {
        set.group("Input");
        set.positionals("folder", folders_, "DIR", "The --out of a finished run");
    }

    Output run(Session&) override {
        const Report report = from_folder(folders_, make_report);
        if (report.empty()) refuse("{}: holds nothing to report on; a shard must be merged first", folders_[0]);
        OutputFolder folder(folders_[0], "report");
        replace_report(report, folder);
        return {.summary = fmt::format("Wrote {}\n", (folder.path() / "report.html").string())};
    }

private:
    std::vector<std::string> folders_;
};

class PlotCommand : public Command {
public:
    void bind(OptionSet& set, Session&) override {
        set.group("Input");
        set.positionals("folder", folders_, "DIR", "The --out of rank, prerank or ora");
        set.texts("set", sets_, "NAME", "A tested set; may be repeated");
        set.text("method", method_, "NAME", "Whose driver genes and p-value to show. Default: the first");
    }

    Output run(Session& session) override {
        if (sets_.empty()) refuse("--set is required");
        const Report report = from_folder(folders_, [&](const Output& saved) {
            if (!saved.tables.contains("results"))
                refuse("{}: holds the results of {}, which has no sets to plot", folders_[0], saved.command);
            return named_sets_report(saved, sets_, method_);
        });
        std::error_code absent;
        if (session.folder() != nullptr && std::filesystem::equivalent(session.folder()->path(), folders_[0], absent)) {
            refuse(
                "--out is the folder of the results, which the plots would replace; choose another, such as {}/plots",
                folders_[0]);
        }
        Output output{.summary = fmt::format("Drew {}.\n", count_of(sets_.size(), "set"))};
        for (const auto& [name, content] : report) output.others[name] = text_writer(content);
        return output;
    }

private:
    std::vector<std::string> folders_;
    std::vector<std::string> sets_;
    std::string method_;
};

}  // namespace

extern const CommandInfo report_command{"report", "Build a finished run's report again", make_command<ReportCommand>,
                                        false};
extern const CommandInfo plot_command{"plot", "Draw the figures of any set of a finished run",
                                      make_command<PlotCommand>};

}  // namespace setsift
