#pragma once
#include "setsift/context.hpp"
#include "setsift/options.hpp"

namespace setsift {

/// Whether the values are logged, linear or read counts. Notes what `automatic` decided, and refuses a doubtful case.
Scale decide_scale(const Expression& expression, Scale asked, Log& log);

/// How the notes begin by which a report learns what `automatic` did.
inline constexpr std::string_view chosen_scale_note = "chose --scale";
inline constexpr std::string_view unlogged_gsea_note = "gsea sees the linear values";

/// As the option spells it.
inline constexpr std::string_view scale_names[] = {"auto", "as-is", "linear", "counts"};

}  // namespace setsift
