#pragma once
#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace setsift {

/// Named rows by named columns, stored row after row. NaN is a missing value.
struct Matrix {
    std::vector<std::string> rows;
    std::vector<std::string> columns;
    std::vector<double> values;

    std::span<const double> row(std::size_t i) const { return {values.data() + i * columns.size(), columns.size()}; }
    std::span<double> row(std::size_t i) { return {values.data() + i * columns.size(), columns.size()}; }
};

/// Zeros, in memory that suits a large matrix.
std::vector<double> blank_values(std::size_t count);

/// Copies a matrix of any number type and layout. Strides are in elements.
template <class T>
std::vector<double> copy_strided(const T* data, std::size_t rows, std::size_t columns, std::ptrdiff_t row_stride,
                                 std::ptrdiff_t column_stride) {
    constexpr std::size_t band = 16;  // Keeps both sides in cache when the source is stored by column.
    std::vector<double> values = blank_values(rows * columns);
    for (std::size_t first = 0; first < rows; first += band) {
        const std::size_t count = std::min(band, rows - first);
        for (std::size_t column = 0; column < columns; ++column) {
            const T* from = data + static_cast<std::ptrdiff_t>(first) * row_stride +
                            static_cast<std::ptrdiff_t>(column) * column_stride;
            double* to = values.data() + first * columns + column;
            for (std::size_t i = 0; i < count; ++i)
                to[i * columns] = static_cast<double>(from[static_cast<std::ptrdiff_t>(i) * row_stride]);
        }
    }
    return values;
}

/// Facts about samples, as text. One column holds the sample names, unless `by_position` is set.
struct SampleSheet {
    struct Column {
        std::string name;
        std::vector<std::string> values;
    };
    std::vector<Column> columns;
    bool by_position = false;  ///< Row i describes the matrix's column i, as in a CLS file.
    bool numeric = false;      ///< The file itself says that its columns are continuous.
    std::string title;         ///< The line above the header, if there was one.
    std::string source = "the sample sheet";
};

/// Genes by samples, as measured.
struct Expression {
    Matrix matrix;
    SampleSheet annotations;  ///< What the file says about its samples (GEO, GCT 1.3). Used when no sheet is given.
    /// Text columns beside the identifiers, such as gene symbols. They name the genes if the identifiers match no set.
    std::vector<SampleSheet::Column> other_names;
    bool known_counts = false;  ///< The format holds read counts by definition.
    std::string source = "the expression matrix";
};

struct GeneSet {
    std::string name;
    std::vector<std::string> genes;
    std::string description;
    std::string collection;
};
using GeneSets = std::vector<GeneSet>;

/// Row identifiers (probes, transcripts) and the genes that they measure.
struct GeneMap {
    std::vector<std::string> from;
    std::vector<std::string> to;
};

}  // namespace setsift
