#include "data/identifiers.hpp"

#include <functional>
#include <map>

#include "data/id_forms.hpp"
#include "io/builtin.hpp"
#include "kernels/sort.hpp"
#include "support/name_index.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

using Names = std::vector<std::string>;
using NameSpan = std::span<const std::string>;

template <class Rename>
Names renamed(NameSpan names, Rename rename) {
    Names result;
    result.reserve(names.size());
    for (const std::string& name : names) result.emplace_back(rename(name));
    return result;
}

/// Looks up names with or without their Ensembl version. The first line for a repeated name counts, as in GSEA.
class Translator {
public:
    explicit Translator(const GeneMap& map) {
        if (map.from.size() != map.to.size()) refuse("the gene map's two columns differ in length");
        for (std::size_t i = 0; i < map.from.size(); ++i) {
            const std::uint32_t position = index_.add(without_version(map.from[i]));
            if (position == targets_.size()) targets_.emplace_back(map.to[i]);
            conflicts_ += targets_[position] == map.to[i] ? 0 : 1;
        }
    }

    std::string_view operator()(std::string_view name, std::string_view otherwise) const {
        const auto found = index_.find(without_version(name));
        return found ? targets_[*found] : otherwise;
    }

    std::size_t conflicts() const { return conflicts_; }

private:
    NameIndex index_;
    std::vector<std::string_view> targets_;
    std::size_t conflicts_ = 0;
};

/// Numbers that are not Entrez ids (row numbers, some arrays' probes) would map to arbitrary genes, so nearly all must
/// be known, and they must not simply count up.
std::optional<Names> as_human_symbols(NameSpan ids) {
    const bool numeric = mostly(ids, all_digits);
    if (!numeric && !mostly(ids, is_human_ensembl)) return std::nullopt;
    const GeneMap map = builtin_gene_map();
    const Translator translate(map);
    Names symbols = renamed(ids, [&](const std::string& id) { return translate(id, id); });
    if (!numeric) return symbols;
    const auto unknown = static_cast<std::size_t>(std::ranges::count_if(symbols, all_digits));
    const bool counting =
        mostly(ids,
               [&](const std::string& id) { return to_number(id).value_or(0) <= static_cast<double>(ids.size()); }) &&
        std::ranges::all_of(ids, [&](const std::string& id) {
            return to_number(id).value_or(0) <= 1.5 * static_cast<double>(ids.size());
        });
    return 10 * unknown > 3 * ids.size() || counting ? std::nullopt : std::optional(std::move(symbols));
}

/// Tries renamings of the rows and of the sets' members, and keeps one when it matches far more.
class Reconciler {
public:
    Reconciler(Names& rows, Names& members, Log& log)
        : rows_(rows), members_(members), log_(log), matches_(count(rows, members)) {}

    bool satisfied() const { return 4 * matches_ >= std::min(rows_.size(), members_.size()); }

    bool would_gain(NameSpan rows, NameSpan members) const { return count(rows, members) > 2 * matches_; }

    void try_rows(Names rows, std::string_view how) { adopt(std::move(rows), members_, how); }
    void try_members(Names members, std::string_view how) { adopt(rows_, std::move(members), how); }

    void adopt(Names rows, Names members, std::string_view how) {
        if (!would_gain(rows, members)) return;
        rows_ = std::move(rows);
        members_ = std::move(members);
        matches_ = count(rows_, members_);
        note(log_, "to match the sets, {}", how);
    }

private:
    static std::size_t count(NameSpan rows, NameSpan members) {
        const NameIndex index(rows);
        return static_cast<std::size_t>(
            std::ranges::count_if(members, [&](const auto& member) { return index.contains(member); }));
    }

    Names& rows_;
    Names& members_;
    Log& log_;
    std::size_t matches_;
};

/// The members, respelled as the rows where only letter case differs and only one row fits.
Names in_case_of_rows(NameSpan rows, NameSpan members) {
    const NameIndex exact(rows);
    std::map<std::string, std::optional<std::string_view>> by_letters;
    for (const std::string_view row : exact.names()) {
        if (const auto [entry, added] = by_letters.try_emplace(lower(row), row); !added) entry->second.reset();
    }
    return renamed(members, [&](const std::string& member) -> std::string_view {
        const auto found = by_letters.find(lower(member));
        return exact.contains(member) || found == by_letters.end() ? member : found->second.value_or(member);
    });
}

void reconcile(Names& rows, std::span<const SampleSheet::Column> other_names, Names& members,
               const DataOptions& options, Log& log) {
    if (options.ignore_case) {
        members = in_case_of_rows(rows, members);
        note(log,
             "matched gene names without regard to letter case; between species, that only approximates orthology");
    }
    Reconciler best(rows, members, log);
    if (best.satisfied()) return;
    const Names identifiers = rows;
    best.adopt(renamed(rows, without_version), renamed(members, without_version), "Ensembl versions were dropped");
    for (const bool second : {false, true}) {
        const auto half = [second](std::string_view id) {
            const std::size_t bar = id.find('|');
            const std::string_view part = second ? id.substr(bar + 1) : id.substr(0, bar);
            return part == "?" ? id : part;
        };
        best.try_rows(renamed(identifiers, half),
                      second ? "ids were cut to what follows \"|\"" : "ids were cut at \"|\"");
    }
    for (const auto& column : other_names) {
        if (column.values.size() != identifiers.size())
            refuse("the column {} does not have a name for every row", quote(column.name));
        Names names = column.values;
        for (std::size_t row = 0; row < names.size(); ++row) {
            if (is_missing(names[row]) || names[row] == "---") names[row] = identifiers[row];
        }
        best.try_rows(std::move(names), fmt::format("genes were named by the column {}", quote(column.name)));
    }
    if (best.satisfied()) return;
    const auto row_symbols = as_human_symbols(rows);
    const auto member_symbols = as_human_symbols(members);
    best.adopt(
        row_symbols.value_or(rows), member_symbols.value_or(members),
        "human Ensembl or Entrez ids were mapped to symbols (org.Hs.eg.db 3.16.0); ids without one keep their name");

    Names respelled = in_case_of_rows(rows, members);
    const bool species_differ = mostly(rows, is_mouse_style) != mostly(members, is_mouse_style);
    if (species_differ && !options.ignore_case && best.would_gain(rows, respelled)) {
        const bool mouse_data = mostly(rows, is_mouse_style);
        const auto example = std::ranges::mismatch(respelled, members);
        refuse(
            "the {} mouse or rat symbols ({} in the data) and the {} human ones ({} in the sets). Use sets made for "
            "the data's species, or "
            "map orthologues with --gene-map. --ignore-case matches by letters alone, which is right for most genes "
            "but not all",
            mouse_data ? "data have" : "sets have", quote(*example.in1), mouse_data ? "sets have" : "data have",
            quote(*example.in2));
    }
    best.try_members(std::move(respelled), "letter case was ignored");
}

/// `names` are those of the rows. One that holds "///" stands for several genes, unless a set lists it whole.
GeneRows group_rows(NameSpan identifiers, Names names, NameSpan members, const DataOptions& options, Log& log) {
    std::optional<NameIndex> wanted;
    Names genes;
    genes.reserve(names.size());
    Indices rows;
    std::size_t ambiguous = 0;
    for (const std::uint32_t row : kernels::sorted_order(identifiers)) {
        const bool compound = names[row].find("///") != std::string::npos;
        if (compound && !wanted) wanted.emplace(members);
        if (!names[row].empty() && (!compound || wanted->contains(names[row]))) {
            genes.push_back(std::move(names[row]));
            rows.push_back(row);
            continue;
        }
        Names own = split(names[row], "///");
        const bool dropped = options.multi_gene == MultiGene::drop && sorted_distinct(own).size() > 1;
        ambiguous += dropped ? 1 : 0;
        if (own.empty() || dropped) {
            log.skipped.push_back({"gene", identifiers[row],
                                   dropped            ? "names several genes"
                                   : options.gene_map ? "not in the gene map"
                                                      : "has no name"});
            continue;
        }
        if (options.multi_gene != MultiGene::all) own.resize(1);
        for (std::string& gene : sorted_distinct(std::move(own))) {
            genes.push_back(std::move(gene));
            rows.push_back(row);
        }
    }
    if (ambiguous > 0)
        note(log, "left out {} that name several genes (A /// B); see --multi-gene", count_of(ambiguous, "row"));
    if (genes.empty()) refuse("no row names a single gene; see --multi-gene");

    GeneRows result;
    result.genes.reserve(genes.size());
    const Indices order = kernels::sorted_order(genes);
    rows = pick(rows, order);
    const auto name = [&](std::size_t i) { return std::string_view(genes[order[i]]); };
    for_each_run(order.size(), name, [&](std::size_t first, std::size_t last) {
        result.genes.push_back(std::move(genes[order[first]]));
        result.rows.add(Members(rows).subspan(first, last - first));
    });
    return result;
}

}  // namespace

GeneRows name_genes(NameSpan identifiers, std::span<const SampleSheet::Column> other_names, Catalogue& catalogue,
                    const DataOptions& options, Log& log) {
    Names names(identifiers.begin(), identifiers.end());
    if (options.gene_map) {
        const Translator translate(*options.gene_map);
        names = renamed(identifiers, [&](const std::string& id) { return translate(id, ""); });
        const auto mapped = names.size() - static_cast<std::size_t>(std::ranges::count(names, ""));
        if (mapped == 0) {
            refuse("the gene map names none of the rows: the data have {}, and the map has {}",
                   examples(identifiers, 3), examples(options.gene_map->from, 3));
        }
        note(log, "the gene map names {} of {} rows; the others are left out", mapped, names.size());
        if (translate.conflicts() > 0)
            note(log, "the gene map gives another gene for an id on {}; the first counts",
                 count_of(translate.conflicts(), "line"));
    }
    if (!catalogue.genes.empty())
        reconcile(names, options.gene_map ? std::span<const SampleSheet::Column>() : other_names, catalogue.genes,
                  options, log);
    warn_of_dates(names, "the data", log);
    warn_of_dates(catalogue.genes, "the sets", log);

    return group_rows(identifiers, std::move(names), catalogue.genes, options, log);
}

}  // namespace setsift
