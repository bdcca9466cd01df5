#include "classify/classify_options.hpp"
#include "commands/command.hpp"
#include "commands/summary.hpp"
#include "data/matrix_ops.hpp"

namespace setsift {
namespace {

/// `train` takes all of classify's options, so that one command line serves both.
class PipelineCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_study_inputs(set);
        bind_preset(set, options_.pipeline.tests, options_.pipeline.limits);
        bind_options(set, options_);
    }

protected:
    ClassifyOptions options_;
};

class ClassifyCommand : public PipelineCommand {
public:
    Output run(Session& session) override {
        StudyInputs inputs = session.study_inputs(options_.pipeline.data);
        ClassifyResult result =
            classify(std::move(inputs.expression), inputs.sheet, inputs.sets, options_, session.context());
        Output output{.log = std::move(result.log)};
        output.summary = fmt::format(
            "Cross-validated {}.\n\n{}", result.comparison,
            summarise_table(result.summary, 10,
                            {"model", "accuracy", "accuracy_low", "accuracy_high", "balanced_accuracy", "auc"}));
        if (result.chosen_sets.row_count() > 0)
            output.summary +=
                "\nChosen most often:\n" + summarise_table(result.chosen_sets, 5, {"set", "share", "mean_rank"});
        output.facts = {{"comparison", result.comparison},
                        {"model", result.description},
                        {"has_sets", inputs.sets.empty() ? "false" : "true"}};
        output.tables = {{"summary", result.summary},
                         {"predictions", result.predictions},
                         {"confusion", result.confusion},
                         {"roc", result.roc},
                         {"chosen_sets", result.chosen_sets}};
        return output;
    }
};

class TrainCommand : public PipelineCommand {
public:
    Output run(Session& session) override {
        StudyInputs inputs = session.study_inputs(options_.pipeline.data);
        TrainResult result =
            train(std::move(inputs.expression), inputs.sheet, inputs.sets, options_.pipeline, session.context());
        Output output{.summary = result.description, .log = std::move(result.log)};
        output.facts = {{"model", result.description}, {"has_sets", inputs.sets.empty() ? "false" : "true"}};
        if (options_.folds != ClassifyOptions().folds || !options_.fold_column.empty() || options_.repeats > 1)
            note(output.log,
                 "train learns from all samples; --folds, --fold-column and --repeats apply only to classify");
        output.tables["features"] = std::move(result.features);
        output.others["model.json"] = text_writer(std::move(result.model));
        output.others["model.txt"] = text_writer(std::move(result.description));
        return output;
    }
};

class PredictCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_expression(set);
        set.text("model", model_, "FILE", "The model.json that train wrote");
        session.bind_gene_map(set);
        bind_options(set, options_);
    }

    Output run(Session& session) override {
        const std::string model = session.text("model", model_);
        options_.gene_map = session.gene_map();
        PredictResult result = predict(model, session.expression(), options_, session.context());
        Output output{.summary = summarise_table(result.predictions, 20, {"sample", "predicted", "score"}),
                      .log = std::move(result.log)};
        output.tables["predictions"] = std::move(result.predictions);
        output.tables["features"] = as_table(result.features, "feature");
        return output;
    }

private:
    std::string model_;
    PredictOptions options_;
};

class CompareCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_sets(set);
        set.text("datasets", list_, "FILE", "A table of name, expression and pheno, with paths relative to it");
        session.bind_gene_map(set);
        bind_options(set, options_);
        session.bind_checkpoint(set);
    }

    Output run(Session& session) override {
        const GeneSets sets = session.sets();
        options_.data.gene_map = session.gene_map();
        std::vector<Dataset> datasets = session.datasets("datasets", list_);
        return as_output(compare(std::move(datasets), sets, options_, session.checkpoint(), session.context()));
    }

private:
    std::string list_;
    CompareOptions options_;
};

}  // namespace

extern const CommandInfo classify_command{"classify", "Cross-validate a classifier on gene sets, beside baselines",
                                          make_command<ClassifyCommand>};
extern const CommandInfo train_command{"train", "Learn a classifier from all samples and save it",
                                       make_command<TrainCommand>};
extern const CommandInfo predict_command{"predict", "Classify new samples with a saved model",
                                         make_command<PredictCommand>};
extern const CommandInfo compare_command{"compare", "Try every way to build a classifier, on several data sets",
                                         make_command<CompareCommand>};

}  // namespace setsift
