#pragma once
#include "setsift/data.hpp"
#include "support/runner.hpp"
#include "support/set_index.hpp"

// Scores that walk down each sample's ranked genes. Both fill `scores`, which is sets by samples.
namespace setsift {

/// Single-sample GSEA (Barbie et al. 2009) with weight 0.25, divided by the range of all scores as the GSVA package
/// does.
void score_ssgsea(const Matrix& values, const SetIndex& sets, const Runner& runner, Matrix& scores);

/// GSVA (Hanzelmann et al. 2013) with a Gaussian kernel. No gene may be constant.
void score_gsva(Matrix values, const SetIndex& sets, const Runner& runner, Matrix& scores);

}  // namespace setsift
