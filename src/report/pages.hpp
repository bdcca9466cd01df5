#pragma once
#include "report/page.hpp"

// One report for each kind of result. Each reads the run's tables alone, so it can be built again from the folder.
namespace setsift {

/// For rank, prerank and ora.
Report sets_report(const Output& run);
/// The figures of these sets alone. An empty `method` is the first.
Report named_sets_report(const Output& run, std::span<const std::string> names, const std::string& method);
Report scores_report(const Output& run);
Report models_report(const Output& run);
Report simulation_report(const Output& run);
Report classify_report(const Output& run);
Report train_report(const Output& run);
Report predict_report(const Output& run);
Report compare_report(const Output& run);

/// A sentence for the methods paragraph, on how the values were prepared.
std::string preparation_in_words(const Output& run);

}  // namespace setsift
