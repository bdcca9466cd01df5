#include "commands/command.hpp"
#include "lists/list_options.hpp"

namespace setsift {
namespace {

class PrerankCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_sets(set);
        set.text("ranks", ranks_, "FILE",
                 "An RNK file, or a table from DESeq2, limma or edgeR, with every tested gene");
        session.bind_gene_map(set);
        bind_options(set, options_);
    }

    Output run(Session& session) override {
        const GeneSets sets = session.sets();
        options_.data.gene_map = session.gene_map();
        return as_output(prerank(session.ranks("ranks", ranks_), sets, options_, session.context()));
    }

private:
    std::string ranks_;
    PrerankOptions options_;
};

class OraCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_sets(set);
        set.text("genes", genes_, "FILE", "The genes of interest: a list, or a table's first column");
        set.text("universe", universe_, "FILE",
                 "Every gene that could have been among them; the expression matrix will do");
        session.bind_gene_map(set);
        bind_options(set, options_);
    }

    Output run(Session& session) override {
        const GeneSets sets = session.sets();
        options_.data.gene_map = session.gene_map();
        const auto genes = session.gene_list("genes", genes_);
        return as_output(ora(genes, session.gene_list("universe", universe_), sets, options_));
    }

private:
    std::string genes_;
    std::string universe_;
    OraOptions options_;
};

}  // namespace

extern const CommandInfo prerank_command{"prerank", "Test gene sets on a ranked list of genes",
                                         make_command<PrerankCommand>};
extern const CommandInfo ora_command{"ora", "Test which gene sets are over-represented in a list of genes",
                                     make_command<OraCommand>};

}  // namespace setsift
