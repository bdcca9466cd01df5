#include "commands/command.hpp"
#include "commands/summary.hpp"
#include "simulate/simulate_options.hpp"

namespace setsift {
namespace {

/// Replaces each entry of --exclude-sets that is a file by the names that start its lines, so a GMT will do.
ModelsOptions with_files_read(ModelsOptions options, Session& session) {
    options.data.gene_map = session.gene_map();
    for (const std::string& entry : std::exchange(options.excluded_sets, {})) {
        std::error_code absent;
        if (!std::filesystem::exists(entry, absent)) {
            options.excluded_sets.push_back(entry);
            continue;
        }
        for (const std::string& line : split(session.reader().text(entry), "\n")) {
            if (!line.starts_with('#')) options.excluded_sets.push_back(split(line, "\t")[0]);
        }
    }
    return options;
}

void bind_cohort(OptionSet& set, Session& session) {
    session.bind_expression(set);
    session.bind_sets(set);
    session.bind_gene_map(set);
}

class ModelsCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        bind_cohort(set, session);
        bind_preset(set, unused_tests_, options_.limits);
        bind_options(set, options_);
    }

    Output run(Session& session) override {
        const GeneSets sets = session.sets();
        const ModelsOptions options = with_files_read(options_, session);
        ModelsResult result = fit_models(session.expression(), sets, options, session.context());
        Output output{.log = std::move(result.log)};
        output.tables["genes"] = model_table(result.genes);
        output.tables["models"] = model_table(result.masters);
        output.tables["histograms"] = std::move(result.histograms);
        std::ranges::stable_sort(result.masters, {},
                                 [](const GeneModel& model) { return model.mixture.bayes_error(); });
        output.summary =
            fmt::format("Fitted {} and chose {}. The clearest:\n{}", count_of(result.genes.size(), "gene"),
                        count_of(result.masters.size(), "master gene"),
                        summarise_table(model_table(result.masters), 10,
                                        {"gene", "bayes_error", "prior", "fold_change", "popularity", "connectivity"}));
        return output;
    }

private:
    ModelsOptions options_;
    MethodOptions unused_tests_ = MethodOptions::hua2014();
};

class SimulateCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        bind_cohort(set, session);
        set.text("models", models_path_, "FILE", "The models.tsv of setsift models. Default: fit and choose them now");
        const auto make_quick = [this](const OptionSet::Words& words) {
            quick_ = OptionSet::position("quick", words[0], {"false", "true"}) == 1;
            if (quick_) options_.make_quick();
        };
        set.add({"quick", "A recommendation in minutes: 40 samples, the master, weak and null truths, 300 runs of each",
                 "Simulation", OptionSpec::Kind::flag},
                make_quick, [this] { return OptionSet::Words{quick_ ? "true" : "false"}; });
        bind_preset(set, options_.tests, options_.models.limits);
        bind_options(set, options_);
        session.bind_checkpoint(set);
    }

    Output run(Session& session) override {
        const GeneSets sets = session.sets();
        SimulateOptions options = options_;
        options.models = with_files_read(options.models, session);
        if (const SampleSheet table = session.table("models", models_path_); !table.columns.empty())
            options.given_models = models_from_table(table);
        Expression expression = session.expression();
        return as_output(simulate(std::move(expression), sets, options, session.checkpoint(), session.context()));
    }

private:
    SimulateOptions options_;
    std::string models_path_;
    bool quick_ = false;
};

}  // namespace

extern const CommandInfo models_command{"models", "Find the genes of a cohort that split it into two classes",
                                        make_command<ModelsCommand>};
extern const CommandInfo simulate_command{"simulate", "Measure which method finds a known truth in this cohort",
                                          make_command<SimulateCommand>};

}  // namespace setsift
