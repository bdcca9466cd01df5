#include "data/id_forms.hpp"

#include "support/order.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

using Names = std::vector<std::string>;
using NameSpan = std::span<const std::string>;

bool is_date_mark(char c) {
    return c == '-' || c == '/' || c == '.' || c == ' ';
}

/// "1-Mar", "Sep-02", "2021-03-01" or "01/03/2021".
bool looks_like_date(std::string_view id) {
    if (id.size() > 19 || std::ranges::none_of(id, is_date_mark)) return false;
    std::string text = lower(id);
    std::ranges::replace_if(text, is_date_mark, '-');
    const Names parts = split(text, "-");
    const auto is_month = [](const std::string& part) {
        return is_one_of(part, {"feb", "mar", "mrz", "apr", "sep", "sept", "oct", "okt", "nov", "dec", "dez"});
    };
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(parts, all_digits));
    return (numbers >= 3 && id.size() >= 6) ||
           (numbers > 0 && numbers + 1 == parts.size() && std::ranges::any_of(parts, is_month));
}

}  // namespace

bool is_human_ensembl(std::string_view id) {
    return id.starts_with("ENSG0");
}

bool is_mouse_style(std::string_view id) {
    return id.size() > 1 && id[0] >= 'A' && id[0] <= 'Z' && id[1] >= 'a' && id[1] <= 'z';
}

std::string_view without_version(std::string_view id) {
    const std::size_t dot = id.find('.');
    const bool ensembl =
        id.starts_with("ENS") && dot != std::string_view::npos && dot >= 15 && all_digits(id.substr(dot - 11, 11));
    return ensembl ? id.substr(0, dot) : id;
}

void warn_of_dates(NameSpan names, std::string_view where, Log& log) {
    // Spreadsheets store a date as its number of days since 1900.
    const auto is_serial = [](const std::string& id) {
        return id.size() == 5 && all_digits(id) && id >= "36000" && id <= "49999";
    };
    const bool symbols = 100 * static_cast<std::size_t>(std::ranges::count_if(names, all_digits)) < 5 * names.size();
    Names dates;
    std::ranges::copy_if(names, std::back_inserter(dates),
                         [&](const auto& id) { return looks_like_date(id) || (symbols && is_serial(id)); });
    if (dates.empty() || 2 * dates.size() > names.size()) return;
    warn(log,
         "{} in {} may be gene symbols that a spreadsheet turned into dates: {}. They were not repaired, since 1-Mar "
         "can be MARCHF1 or MTARC1",
         count_of(dates.size(), "name"), where, examples(sorted_distinct(dates), 30));
}

std::string likely_cause(NameSpan measured, NameSpan members) {
    const auto starts = [&](std::string_view prefix) {
        return mostly(measured, [&](const std::string& id) { return id.starts_with(prefix); });
    };
    if (starts("ENST") || starts("ENSMUST") || starts("NM_"))
        return "The rows are transcripts: give a transcript-to-gene table with --gene-map";
    if (starts("ENSMUSG") || starts("ENSRNOG")) {
        return "The rows are mouse or rat Ensembl ids, and only human ids are built in: map them to the sets' names "
               "with --gene-map";
    }
    if (starts("ILMN_") || starts("A_") ||
        mostly(measured, [](const std::string& id) { return id.ends_with("_at"); })) {
        return "The rows are microarray probes: give the platform's CHIP file with --gene-map";
    }
    if (mostly(measured, all_digits) != mostly(members, all_digits)) {
        return "One side has numbers that are not human Entrez ids: map the rows to the sets' names with --gene-map";
    }
    if (starts("GSM") || starts("SRR") || starts("TCGA"))
        return "The rows look like samples: give --pheno, so that the matrix is transposed";
    return "If the two name genes in different ways, give a table from one to the other with --gene-map";
}

}  // namespace setsift
