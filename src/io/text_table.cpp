#include <algorithm>

#include "io/formats.hpp"
#include "io/limits.hpp"

namespace setsift {

SampleSheet parse_text_table(TextFile& file) {
    RowReader reader(file);
    SampleSheet table{.title = reader.skip_titles(), .source = file.name()};
    std::vector<std::size_t> lines;
    std::vector<Row> rows = reader.rest(&lines);
    if (rows.empty()) refuse("{}: is empty", file.name());
    restore_corner(rows);
    const Row& header = rows[0];
    if (header.size() * rows.size() > limits::text_cells)
        refuse("{}: is past the limit of {} cells", file.name(), limits::text_cells);
    for (const std::string& name : header) table.columns.push_back({name, {}});
    for (std::size_t i = 1; i < rows.size(); ++i) {
        Row& row = rows[i];
        while (row.size() > header.size() && row.back().empty()) row.pop_back();
        // A short row is safe only if it is certain which cells it lacks.
        const auto lacking = std::span(header).subspan(std::min(row.size(), header.size()));
        const bool certain = row.size() == 1 || std::ranges::all_of(lacking, &std::string::empty);
        if (row.size() > header.size() || !certain) {
            refuse("{}:{}: row {} has {} cells where the header has {}; a cell or a separator is missing or extra",
                   file.name(), lines[i], quote(row[0]), row.size(), header.size());
        }
        row.resize(header.size());
        for (std::size_t cell = 0; cell < row.size(); ++cell)
            table.columns[cell].values.push_back(std::move(row[cell]));
    }
    std::erase_if(table.columns,
                  [](const auto& column) { return column.name.empty() && filled_cells(column.values) == 0; });
    if (table.columns.empty()) refuse("{}: is empty", file.name());
    return table;
}

SampleSheet parse_sample_sheet(TextFile& file) {
    return is_cls(file) ? parse_cls(file) : parse_text_table(file);
}

GeneMap parse_gene_map(TextFile& file) {
    RowReader reader(file);
    reader.skip_titles();
    std::vector<Row> rows = reader.rest();
    drop_row_numbers(rows);
    if (rows.empty() || rows[0].size() < 2)
        refuse("{}: a gene map needs two columns, an identifier and a gene", file.name());
    const auto symbol =
        find_simplified(rows[0], {"genesymbol", "symbol", "hgncsymbol", "externalgenename", "genename"});
    const auto probe = find_simplified(rows[0], {"probesetid", "probeid", "probe"});

    // With two columns the order decides, so that a map may also lead from symbols to other identifiers.
    const bool by_name = symbol && (rows[0].size() > 2 || probe);
    const std::size_t to = by_name ? *symbol : 1;
    const std::size_t from = probe.value_or(to == 0 ? 1 : 0);
    if (!by_name && rows[0].size() > 2) note(file.log(), "{}: mapped the first column to the second", file.name());
    GeneMap map;
    for (Row& row : std::span(rows).subspan(symbol || probe ? 1 : 0)) {
        if (row.size() <= std::max(from, to) || is_missing(row[to]) || row[to] == "---") continue;
        map.from.push_back(std::move(row[from]));
        map.to.push_back(std::move(row[to]));
    }
    return map;
}

}  // namespace setsift
