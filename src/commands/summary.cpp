#include "commands/summary.hpp"

#include <algorithm>
#include <cmath>

#include "support/order.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

std::string shown(const std::string& text) {
    const std::string quoted = quote(text);
    return quoted.substr(1, quoted.size() - 2);
}
std::string shown(double value) {
    return std::isnan(value) ? "NA" : fmt::format("{:.3g}", value);
}
std::string shown(std::int64_t value) {
    return std::to_string(value);
}

}  // namespace

std::string summarise_table(const Table& table, std::size_t rows, std::initializer_list<std::string_view> names) {
    std::vector<std::string> lines(1 + std::min(rows, table.row_count()));
    for (const std::string_view name : names) {
        const auto& column = table.column(name);
        std::vector<std::string> cells{shown(column.name)};
        for (std::size_t row = 0; row + 1 < lines.size(); ++row)
            cells.push_back(std::visit([&](const auto& values) { return shown(values[row]); }, column.values));
        if (std::ranges::count(cells, "NA") + 1 == std::ssize(cells)) continue;
        const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
        const bool is_text = std::holds_alternative<Table::Texts>(column.values);
        for (std::size_t i = 0; i < lines.size(); ++i)
            lines[i] += is_text ? fmt::format("  {:<{}}", cells[i], width) : fmt::format("  {:>{}}", cells[i], width);
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return join(lines, "\n") + "\n";
}

std::string summarise_sets(std::span<const MethodResult> methods) {
    std::string text;
    for (const MethodResult& method : methods) {
        const auto significant = std::ranges::count_if(method.sets, &SetResult::significant);
        const std::string_view fdr_name = method.details.has(correlated_fdr_column) ? correlated_fdr_column : "fdr";

        text += fmt::format("\n{}: {} of {} at FDR < 0.05", method.method, significant,
                            count_of(method.sets.size(), "set"));
        if (method.permutations > 0)
            text += method.enumerated ? fmt::format(" (all {} labellings)", method.permutations)
                                      : fmt::format(" ({} permutations)", method.permutations);
        Table top{"set", "direction", "p_value", fdr_name, "driver_genes"};
        Indices leading = order_by(method.sets.size(), [&](std::size_t i) { return !method.sets[i].significant(); });
        leading.resize(std::min<std::size_t>(leading.size(), methods.size() > 2 ? 3 : 10));
        for (const SetResult& set : pick(method.sets, leading)) {
            const auto drivers = std::span(set.driver_genes).first(std::min<std::size_t>(set.driver_genes.size(), 3));
            top.add_row({set.set, name_of(set.direction), set.p_value, set.deciding_fdr,
                         join(drivers, ", ") + (drivers.size() < set.driver_genes.size() ? ", ..." : "")});
        }
        text += "\n" + summarise_table(top, top.row_count(), {"set", "direction", "p_value", fdr_name, "driver_genes"});
    }
    return text;
}

}  // namespace setsift
