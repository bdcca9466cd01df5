#include <algorithm>
#include <map>

#include "io/formats.hpp"
#include "support/order.hpp"

namespace setsift {
namespace {

/// "h.all.v7.gmt.txt.gz" is collection "h.all.v7" in format "gmt".
struct FileName {
    std::string stem;
    std::string format;
};

FileName parts_of(const std::filesystem::path& path) {
    std::filesystem::path name = path.filename();
    std::string format;
    for (std::string extension; extension = lower(name.extension().string()), true; name = name.stem()) {
        if (is_one_of(extension, {".gmt", ".gmx", ".grp"})) {
            format = extension.substr(1);
        } else if (!is_one_of(extension, {".gz", ".txt", ".tsv", ".csv", ".xls", ".xlsx"})) {
            break;
        }
    }
    return {name.string(), format};
}

/// Sets differ in length, so an even split says nothing: the first separator that most lines hold is taken.
char separator_of(TextFile& file) {
    std::vector<std::string_view> lines;
    for (std::size_t ahead = 0; ahead < 50 && file.peek(ahead); ++ahead) {
        if (const auto line = trim(*file.peek(ahead)); !line.empty() && !line.starts_with('#'))
            lines.push_back(*file.peek(ahead));
    }
    for (const char separator : {'\t', ';', ',', ' '}) {
        const auto holds = [&](std::string_view line) { return line.find(separator) != std::string_view::npos; };
        if (2 * static_cast<std::size_t>(std::ranges::count_if(lines, holds)) > lines.size()) return separator;
    }
    return '\t';
}

std::optional<std::size_t> set_column(const Row& header) {
    return find_simplified(
        header, {"gsname", "set", "geneset", "setname", "pathway", "term", "ont", "signature", "module", "source"});
}

std::optional<std::size_t> gene_column(const Row& header) {
    return find_simplified(
        header, {"genesymbol", "symbol", "gene", "genes", "genename", "geneid", "member", "entrezgene", "target"});
}

GeneSets from_pairs(TextFile& file, std::vector<Row>& rows) {
    const auto named_set = set_column(rows[0]);
    const auto named_gene = gene_column(rows[0]);
    const auto body = std::span(rows).subspan(named_set || named_gene ? 1 : 0);
    const auto distinct_in = [&](std::size_t column) {
        Row values;
        for (const Row& row : body) values.push_back(column < row.size() ? row[column] : "");
        return sorted_distinct(std::move(values)).size();
    };
    const std::size_t set = named_set    ? *named_set
                            : named_gene ? (*named_gene == 0 ? 1 : 0)
                                         : (distinct_in(1) < distinct_in(0) ? 1 : 0);
    const std::size_t gene = named_gene.value_or(set == 0 ? 1 : 0);
    note(file.log(), "{}: read sets from column {} and genes from column {}", file.name(), set + 1, gene + 1);
    GeneSets sets;
    std::map<std::string, std::size_t> positions;
    for (Row& row : body) {
        row.resize(std::max({row.size(), set + 1, gene + 1}));
        if (row[set].empty()) refuse("{}: gene {} has no set beside it", file.name(), quote(row[gene]));
        const auto [entry, added] = positions.try_emplace(row[set], sets.size());
        if (added) sets.push_back({.name = row[set]});
        for (std::string& member : split(row[gene], row[gene].find(';') == std::string::npos ? "," : ";"))
            sets[entry->second].genes.push_back(std::move(member));
    }
    return sets;
}

GeneSets from_gmx(std::vector<Row>& rows) {
    GeneSets sets;
    for (std::size_t line = 0; line < rows.size(); ++line) {
        sets.resize(std::max(sets.size(), rows[line].size()));
        for (std::size_t column = 0; column < rows[line].size(); ++column) {
            std::string& cell = rows[line][column];
            if (cell.empty()) continue;
            (line == 0   ? sets[column].name
             : line == 1 ? sets[column].description
                         : sets[column].genes.emplace_back()) = std::move(cell);
        }
    }
    std::erase_if(sets, [](const GeneSet& set) { return set.name.empty() && set.genes.empty(); });
    return sets;
}

GeneSets from_gmt(std::vector<Row>& rows) {
    GeneSets sets;
    for (Row& row : rows) {
        row.resize(std::max<std::size_t>(row.size(), 2));
        GeneSet& set = sets.emplace_back(GeneSet{.name = std::move(row[0]), .description = std::move(row[1])});
        row.erase(row.begin(), row.begin() + 2);
        set.genes = std::move(row);
    }
    return sets;
}

/// Descriptions are "na", links, sentences or empty. They fill the second row of a GMX and the second column of a GMT.
bool describes(const std::string& cell) {
    return is_missing(cell) || cell.find_first_of(" :/") != std::string::npos;
}

/// A spreadsheet with a set in each column: names, and then at once the members.
bool looks_like_columns(const std::vector<Row>& rows) {
    const std::size_t width = rows[0].size();
    if (width < 3 || rows.size() < 3 || filled_cells(rows[0]) < width || std::ranges::any_of(rows[1], describes))
        return false;
    const Row names = sorted_distinct(rows[0]);
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if (rows[i].size() > width) return false;
        for (std::size_t column = 0; column < rows[i].size(); ++column) {
            const std::string& cell = rows[i][column];
            const bool below_gap = column >= rows[i - 1].size() || rows[i - 1][column].empty();
            if (!cell.empty() && (below_gap || std::ranges::binary_search(names, cell))) return false;
        }
    }
    return true;
}

bool looks_like_gmx(const std::vector<Row>& rows) {
    if (rows.size() < 3 || rows[0].size() < 2 || rows[1].size() < 2) return false;
    return describes(rows[1][0]) && describes(rows[1][1]) && describes(rows[1].back()) && !describes(rows[2][0]) &&
           filled_cells(rows[0]) >= filled_cells(rows[1]);
}

/// Drops empty cells, and the weights that some Enrichr libraries append: "TP53,1.0".
void clean_members(TextFile& file, GeneSets& sets) {
    std::size_t weighted = 0;
    for (GeneSet& set : sets) {
        std::erase_if(set.genes,
                      [](const std::string& gene) { return gene.empty() || gene == "null" || gene == "NA"; });
        for (std::string& gene : set.genes) {
            const std::size_t comma = gene.rfind(',');
            const auto weight =
                comma == std::string::npos ? std::nullopt : to_number(std::string_view(gene).substr(comma + 1));
            if (!weight) continue;
            weighted += *weight == 1 ? 0 : 1;
            gene.resize(comma);
        }
        if (set.name.empty()) refuse("{}: the set that holds {} has no name", file.name(), examples(set.genes));
    }
    if (weighted > 0)
        warn(file.log(), "{}: ignored the weights of {}; every member counts alike", file.name(),
             count_of(weighted, "member"));
}

}  // namespace

GeneSets parse_gene_sets(TextFile& file) {
    const FileName name = parts_of(file.name());
    std::vector<Row> rows = RowReader(file, separator_of(file)).rest();
    drop_row_numbers(rows);
    const auto at_most = [&](std::size_t width) {
        return std::ranges::all_of(rows, [&](const Row& row) { return filled_cells(row) <= width; });
    };
    if (rows.empty()) refuse("{}: holds no gene sets", file.name());
    const bool one_column = at_most(1) && name.format != "gmx";
    if (!one_column && name.format != "gmx") {
        // A lone cell above the first set is a title.
        const auto first = std::ranges::find_if(rows, [](const Row& row) { return filled_cells(row) > 1; });
        for (auto row = rows.begin(); row != first; ++row)
            file.log().skipped.push_back({"set", (*row)[0], "no members"});
        rows.erase(rows.begin(), first);
    }

    GeneSets sets;
    if (one_column) {
        GeneSet& set = sets.emplace_back(GeneSet{.name = name.stem});
        for (Row& row : rows) set.genes.push_back(join(row, ""));
    } else if (name.format == "gmx" || looks_like_gmx(rows)) {
        sets = from_gmx(rows);
    } else if (at_most(2) || (name.format != "gmt" && set_column(rows[0]) && gene_column(rows[0]))) {
        sets = from_pairs(file, rows);
    } else if (name.format.empty() && looks_like_columns(rows)) {
        note(file.log(), "{}: read a set from each column; name the file .gmt if each row is one", file.name());
        rows.emplace(rows.begin() + 1);  // A GMX's descriptions.
        sets = from_gmx(rows);
    } else {
        sets = from_gmt(rows);
    }
    clean_members(file, sets);
    for (GeneSet& set : sets) set.collection = name.stem;
    return sets;
}

}  // namespace setsift
