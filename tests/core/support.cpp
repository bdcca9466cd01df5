#include "support.hpp"

#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>

namespace setsift::testing {

double normal(Random& random) {
    const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
    return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

Names& Inputs::column(std::string_view name) {
    const auto found = std::ranges::find(sheet.columns, name, &SampleSheet::Column::name);
    return found != sheet.columns.end() ? found->values
                                        : sheet.columns.emplace_back(SampleSheet::Column{std::string(name), {}}).values;
}

const Inputs& example() {
    static const Inputs inputs = [] {
        Reader reader;
        const auto folder = root / "examples/bcr_abl";
        return Inputs{reader.expression(folder / "expression.tsv.gz"), reader.sample_sheet(folder / "samples.tsv"),
                      reader.gene_sets(folder / "hallmark.gmt")};
    }();
    return inputs;
}

Inputs made_up(const MadeUp& shape) {
    Random random = seeded(shape.seed);
    Inputs inputs;
    Matrix& matrix = inputs.expression.matrix;
    Numbers factor;
    for (std::size_t i = 0; i < shape.cases + shape.references; ++i) {
        inputs.column("sample").push_back(matrix.columns.emplace_back(fmt::format("S{:03}", i)));
        inputs.column("class").emplace_back(i < shape.cases ? "treated" : "control");
        factor.push_back(normal(random));
    }
    for (std::size_t gene = 0; gene < shape.genes; ++gene) {
        matrix.rows.push_back(fmt::format("G{:04}", gene));
        const double centre = 4 + 4 * random.uniform();
        const double spread = 0.4 + random.uniform();
        const double loading = 0.4 * normal(random);
        for (std::size_t i = 0; i < factor.size(); ++i) {
            matrix.values.push_back(centre + spread * (normal(random) + loading * factor[i]) +
                                    (gene < 12 && i < shape.cases ? shape.shift : 0));
        }
    }
    for (std::size_t set = 0; set < shape.sets; ++set) {
        GeneSet& own = inputs.sets.emplace_back(GeneSet{fmt::format("SET{:02}", set)});
        for (std::size_t i = 0; i < 12; ++i) own.genes.push_back(matrix.rows[(10 * set + i) % shape.genes]);
    }
    return inputs;
}

const SetResult& result_for(const MethodResult& method, std::string_view set) {
    return method.sets.at(
        static_cast<std::size_t>(std::ranges::find(method.sets, set, &SetResult::set) - method.sets.begin()));
}

double detail_for(const MethodResult& method, std::string_view set, std::string_view column) {
    return method.details.numbers(column).at(static_cast<std::size_t>(&result_for(method, set) - method.sets.data()));
}

std::string as_tsv(const Table& table) {
    std::ostringstream out;
    write_tsv(out, table);
    return out.str();
}

double fixture(std::string_view file, std::string_view row, std::string_view column) {
    const SampleSheet table = Reader().text_table(root / "tests/fixtures" / file);
    const Names& names = table.columns[0].values;
    const auto own = std::ranges::find(table.columns, column, &SampleSheet::Column::name);
    return std::stod(table.columns.at(static_cast<std::size_t>(own - table.columns.begin()))
                         .values.at(static_cast<std::size_t>(std::ranges::find(names, row) - names.begin())));
}

void on_every_target(const std::function<void()>& check) {
    for (const std::string& target : simd_targets()) {
        SCOPED_TRACE(target);
        use_simd_target(target);
        ASSERT_EQ(simd_target(), target);
        check();
    }
    use_simd_target(simd_targets()[0]);
}

std::string refusal(const std::function<void()>& call) {
    try {
        call();
    } catch (const InputError& error) {
        return error.what();
    }
    ADD_FAILURE() << "the input was accepted";
    return "";
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "setsift-test-XXXXXX";
    path_ = mkdtemp(name.data());
}

std::filesystem::path TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string read_bytes(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

}  // namespace setsift::testing
