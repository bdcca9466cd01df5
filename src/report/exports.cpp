#include "io/tsv.hpp"
#include "report/set_results.hpp"

// Files for other programs, which read columns by position and take no NA.
namespace setsift {
namespace {

std::string line_of(std::initializer_list<Table::Cell> cells) {
    std::string line;
    for (const Table::Cell& cell : cells) {
        if (const auto* text = std::get_if<std::string_view>(&cell)) append_guarded(line, *text);
        if (const auto* number = std::get_if<double>(&cell)) append_number(line, std::isnan(*number) ? 0 : *number);
        line += '\t';
    }
    line.back() = '\n';
    return line;
}

std::string enrichment_map_table(std::span<const SetResults::Entry> sets) {
    std::string text = "ID\tDescription\tp\tFDR\tPhenotype\tGenes\n";
    for (const auto& set : sets) {
        const bool down = set.direction == "down" || (set.direction == "mixed" && set.effect < 0);
        text += line_of({set.name, set.name, set.p_value, set.fdr, down ? -1.0 : 1.0, join(set.drivers, ",")});
    }
    return text;
}

/// One for each sign, by falling |NES|.
std::array<std::string, 2> gsea_reports(const SetResults& results, const std::string& method,
                                        std::span<const SetResults::Entry> sets) {
    const Rows rows = Rows(results.results).where("method", method);
    const Numbers nes = rows.numbers("nes");
    const Numbers fwer = rows.numbers("fwer");
    const RankedList ranked = results.ranked_genes(method);
    const Indices place = ascending_order(ranked.genes());
    const double genes = real(place.size());
    std::array<std::string, 2> reports;
    reports.fill(
        "NAME\tGS<br> follow link to MSigDB\tGS DETAILS\tSIZE\tES\tNES\tNOM p-val\tFDR q-val\tFWER p-val\tRANK AT "
        "MAX\tLEADING EDGE\t\n");
    for (const std::uint32_t i :
         order_by(sets.size(), [&](std::size_t set) { return std::isnan(nes[set]) ? 0 : -std::abs(nes[set]); })) {
        const auto& set = sets[i];
        const Indices edge = pick(place, results.gene_rows(set.drivers));
        // GSEA counts the rank at the extreme from the set's own end of the list.
        const double depth = edge.empty() ? 0 : set.statistic >= 0 ? edge.back() : genes - edge.back();
        const double tags = real(edge.size()) / set.size;
        const double signal = tags * (1 - depth / genes) * genes / std::max(genes - set.size, 1.0);
        reports[set.statistic >= 0 ? 0 : 1] += line_of(
            {set.name, set.name, "", set.size, set.statistic, nes[i], set.p_value, set.fdr, fwer[i], depth,
             fmt::format("tags={:.0f}%, list={:.0f}%, signal={:.0f}%", 100 * tags, 100 * depth / genes, 100 * signal),
             ""});
    }
    return reports;
}

}  // namespace

void attach_exports(Page& page, const SetResults& results) {
    std::map<std::string, int> uses;
    for (const std::string& method : results.methods) {
        // Files are named by the method alone: its settings are the user's text.
        const std::string base(SetResults::info(method) != nullptr ? SetResults::info(method)->name
                                                                   : simplified(results.run.command));
        const std::string name = ++uses[base] == 1 ? base : fmt::format("{}_{}", base, uses[base]);
        const auto sets = results.entries(method);
        page.attach(fmt::format("exports/enrichmentmap_{}.tsv", name), enrichment_map_table(sets));
        if (base != "gsea" && base != "prerank") continue;
        auto [positive, negative] = gsea_reports(results, method, sets);
        page.attach(fmt::format("exports/gsea_report_for_{}_pos.tsv", name), std::move(positive));
        page.attach(fmt::format("exports/gsea_report_for_{}_neg.tsv", name), std::move(negative));
    }
    const std::string column = results.gene_score_column("gsea");
    if (column.empty()) return;
    const Numbers scores = results.genes.numbers(column);
    const RankedList ranked(scores, 1);
    std::string ranks;
    for (const std::uint32_t gene : ranked.genes()) ranks += line_of({results.genes.texts("gene")[gene], scores[gene]});
    page.attach("exports/genes.rnk", std::move(ranks));
}

}  // namespace setsift
