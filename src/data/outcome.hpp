#pragma once
#include "data/design.hpp"
#include "setsift/context.hpp"
#include "setsift/options.hpp"

namespace setsift {

/// The outcome column of a sample sheet, understood.
struct OutcomeColumn {
    std::string name;
    Outcome kind = Outcome::two_classes;
    std::vector<std::string> classes;  ///< The reference and then the case, or all of many in byte order.
    Numbers response;                  ///< NaN for a sample that takes no part.
    std::vector<std::string> labels;   ///< As written.
};

OutcomeColumn read_outcome(const SampleSheet& sheet, const DesignOptions& options, Log& log);

/// The column as numbers, with NaN for missing cells; nothing if it is text. A column of numbers with a few cells of
/// text is refused.
std::optional<Numbers> numeric_column(const SampleSheet& sheet, std::string_view name,
                                      std::span<const std::string> cells);

/// The distinct values, without the missing ones. Refuses two that differ only in letter case.
std::vector<std::string> levels_of(const SampleSheet& sheet, std::string_view name, std::span<const std::string> cells);

}  // namespace setsift
