#include "report/plot_data.hpp"

#include <cmath>
#include <ostream>

#include "io/tsv.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

// A shade is a letter: "m" is the gene's mean, and each step is a quarter of its standard deviation.
constexpr char middle_shade = 'm';
constexpr double steps_per_sd = 4;
constexpr double most_steps = 12;

Table shades_table(const Matrix& values, const Indices& samples) {
    Table::Texts shades(values.rows.size(), std::string(samples.size(), middle_shade));
    for (std::size_t gene = 0; gene < shades.size(); ++gene) {
        const NumberSpan row = values.row(gene);
        const double centre = mean(row);
        const double deviation = standard_deviation(row);
        const double scale = deviation > 1e-12 * std::abs(centre) ? steps_per_sd / deviation : 0;
        std::ranges::transform(samples, shades[gene].data(), [=](std::size_t sample) {
            const double steps = std::min(std::max((row[sample] - centre) * scale, -most_steps), most_steps);
            return static_cast<char>(middle_shade + nearest_whole(steps));
        });
    }

    Table table;
    table.add_column("gene", values.rows);
    table.add_column("shades", std::move(shades));
    return table;
}

Output::Writer gmt_writer(std::vector<TestedSet> sets, const Table::Texts& genes) {
    Table::Texts cells(genes.size(), "\t");
    for (std::size_t gene = 0; gene < genes.size(); ++gene) append_guarded(cells[gene], genes[gene]);
    return [sets = std::move(sets), cells = std::move(cells)](std::ostream& out) {
        std::string line;
        for (const TestedSet& set : sets) {
            line.clear();
            append_guarded(
                line, unique_name(set.name, set.collection,
                                  is_repeated(sets, static_cast<std::size_t>(&set - sets.data()), &TestedSet::name)));
            append_guarded(line += '\t', set.collection.empty() ? "na" : std::string_view(set.collection));
            for (const std::uint32_t gene : set.genes) line += cells[gene];
            out << (line += '\n');
        }
    };
}

}  // namespace

std::string unique_name(const std::string& set, const std::string& collection, bool shared) {
    return shared ? fmt::format("{} ({})", set, collection) : set;
}

Indices drawn_samples(const Indices& order) {
    const std::size_t count = std::min(order.size(), most_drawn_samples);
    Indices drawn;
    for (std::size_t i = 0; i < count; ++i) drawn.push_back(order[i * order.size() / count]);
    return drawn;
}

void add_plot_data(RankResult& result, Output& output) {
    output.others["sets.gmt"] = gmt_writer(std::move(result.tested), result.genes.texts("gene"));
    if (result.values.columns.empty()) return;
    const Indices order = ascending_order(result.outcome);
    const Indices drawn = drawn_samples(order);
    Table& samples = output.tables["samples"] = Table{"sample", "class", "outcome", "drawn"};
    for (const std::uint32_t sample : order) {
        const double outcome = result.outcome[sample];
        samples.add_row({result.values.columns[sample],
                         result.classes.empty() ? "" : result.classes[static_cast<std::size_t>(outcome)], outcome,
                         std::ranges::count(drawn, sample) > 0 ? "yes" : "no"});
    }
    output.tables["shades"] = shades_table(result.values, drawn);
}

Matrix decode_shades(const Table& shades, const Indices& rows) {
    const Table::Texts& letters = shades.texts("shades");
    Matrix values{pick(shades.texts("gene"), rows), Table::Texts(letters.at(0).size()), {}};
    for (const std::uint32_t row : rows) {
        for (std::size_t i = 0; i < values.columns.size(); ++i)
            values.values.push_back((letters[row].at(i) - middle_shade) / steps_per_sd);
    }
    return values;
}

}  // namespace setsift
