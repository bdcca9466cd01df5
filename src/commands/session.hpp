#pragma once
#include "io/output_folder.hpp"
#include "setsift/io.hpp"
#include "support/option_set.hpp"

namespace setsift {

struct StudyInputs {
    Expression expression;
    SampleSheet sheet;
    GeneSets sets;
};

/// What every command has: its input files, the way to read them, and where results go.
class Session {
public:
    // Each declares an input option. The matching getter reads it, and gives nothing if it was not given.
    void bind_expression(OptionSet& set);
    void bind_sheet(OptionSet& set);
    void bind_sets(OptionSet& set);
    void bind_gene_map(OptionSet& set);
    /// The four above.
    void bind_study_inputs(OptionSet& set);
    void bind_checkpoint(OptionSet& set, bool shardable = true);
    void bind_common(OptionSet& set);

    /// Call once the options are assigned.
    void start(std::string_view command, Objects objects, const std::function<bool(const Progress&)>& progress);

    Expression expression();
    SampleSheet sheet();
    GeneSets sets();
    std::optional<GeneMap> gene_map();
    /// The gene map goes into `data`.
    StudyInputs study_inputs(DataOptions& data);
    /// These read a command's own option, which only for `table` may be absent.
    std::string text(std::string_view option, const std::string& path);
    SampleSheet table(std::string_view option, const std::string& path);
    Expression ranks(std::string_view option, const std::string& path);
    std::vector<std::string> gene_list(std::string_view option, const std::string& path);

    std::vector<Dataset> datasets(std::string_view option, const std::string& path);
    /// What was read or handed over so far.
    std::vector<InputFile> inputs() const;

    /// In the output folder, which is locked from then on. Call it once the inputs are read.
    Checkpoint checkpoint();
    /// Files of the output folder that this run wrote on its way.
    const std::vector<std::string>& kept_files() const { return kept_files_; }
    bool resumed() const { return resumed_; }

    Reader& reader() { return reader_; }
    const Context& context() const { return context_; }
    /// Null without `--out`.
    OutputFolder* folder() { return folder_ ? &*folder_ : nullptr; }
    bool wants_report() const { return !no_report_; }

private:
    /// The object given for an option, or else what `read` gives.
    template <class Read>
    std::invoke_result_t<Read> take(std::string_view option, Read read);

    Objects objects_;
    std::vector<InputFile> taken_;
    std::vector<std::string> expression_;
    std::string sheet_;
    std::vector<std::string> sets_;
    std::string gene_map_;
    std::string out_;
    bool no_report_ = false;
    bool resumed_ = false;
    Checkpoint checkpoint_;
    std::vector<std::string> kept_files_;
    ReadOptions read_options_;
    Context context_;
    Reader reader_;
    std::optional<OutputFolder> folder_;
};

}  // namespace setsift
