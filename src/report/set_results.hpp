#pragma once
#include "methods/method.hpp"
#include "report/page.hpp"
#include "stats/walk.hpp"
#include "support/name_index.hpp"

namespace setsift {

/// The tables of rank, prerank or ora, read for a report.
class SetResults {
public:
    explicit SetResults(const Output& output);

    /// One row of results.tsv.
    struct Entry {
        std::string name;  ///< Unique across collections.
        double size;
        double statistic;
        double p_value;
        double fdr;
        double effect;
        std::string direction;
        std::vector<std::string> drivers;
        std::string representative;
    };

    /// A method's first `count` rows.
    std::vector<Entry> entries(const std::string& method, std::size_t count = SIZE_MAX) const;
    /// The same, but the significant ones first: a method may order sets by one measure and call them by another.
    std::vector<Entry> leading(const std::string& method, std::size_t count) const;
    /// As `method` ran with it: "gsea:gsea-weight=0" beats the run's option.
    std::string option(const std::string& method, const std::string& name) const;
    /// The FDR by which these rows are called significant, which is the one that a report shows.
    Numbers deciding_fdr(const Rows& rows) const;
    std::size_t significant(const std::string& method) const;
    /// Null for prerank and ora.
    static const MethodInfo* info(const std::string& method);
    /// "higher in MUT"
    std::string direction_in_words(const std::string& direction) const;

    /// The column of genes.tsv by which a method ranks genes, or empty if there is none.
    std::string gene_score_column(const std::string& method) const;
    RankedList ranked_genes(const std::string& method) const;
    /// Both give rows of genes.tsv.
    Indices members(const std::string& set) const;
    Indices gene_rows(std::span<const std::string> names) const;

    const Output& run;
    const Table& results;
    const Table& genes;
    std::vector<std::string> methods;
    std::size_t sets;

private:
    std::string gmt_;
    std::map<std::string_view, std::string_view> lines_;  ///< Of the GMT, by their first cell as written.
    NameIndex gene_index_;
};

inline std::string_view direction_colour(std::string_view direction) {
    return direction == "up" ? ink::up : direction == "down" ? ink::down : ink::muted;
}

/// Hua et al.'s advice, made automatic.
std::vector<Check> automatic_checks(const SetResults& results);

/// The running score, driver genes and heat map of one set. `number` names its files.
void add_set_figures(Page& page, const SetResults& results, const std::string& method, const SetResults::Entry& set,
                     std::size_t number);

/// EnrichmentMap's generic tables, and GSEA's reports.
void attach_exports(Page& page, const SetResults& results);

}  // namespace setsift
