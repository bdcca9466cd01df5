#pragma once
#include "data/problem.hpp"
#include "kernels/gene_scores.hpp"
#include "kernels/product.hpp"

namespace setsift {

/// What a statistic reads from a `Panel`.
struct GeneNeeds {
    bool all_genes = false;  ///< And not only the members of its sets.
    bool catalogue = false;  ///< The members of all the problem's sets, even when only some are scored.
    bool case_squares = false;

    GeneNeeds& operator|=(GeneNeeds other) {
        all_genes |= other.all_genes;
        catalogue |= other.catalogue;
        case_squares |= other.case_squares;
        return *this;
    }
};

/// Turns a batch of rearranged designs into panels, by one matrix product for each column of the design.
/// Rearranging the design against fixed residuals is the permutation scheme of Freedman and Lane (1983).
class Projector {
public:
    /// One thread's buffers and the batch that they hold.
    class Batch {
    public:
        Panel panel(std::size_t index) const;

    private:
        friend Projector;
        std::vector<Lanes> responses;
        std::vector<Lanes> correlation;
        std::vector<Lanes> refitted;
        std::vector<Lanes> case_squares;
        std::vector<Lanes> spare;
    };

    /// `scored` are the members of the sets to score; `needs` is the most that any batch will ask.
    Projector(const Problem& problem, const Indices& scored, GeneNeeds needs, const Runner& runner);

    /// `arrangements` holds `batch_size` of them.
    void project(std::span<const Indices> arrangements, GeneNeeds needs, Batch& batch) const;

private:
    using Parts = std::vector<kernels::PackedRows>;

    void multiply(std::span<const kernels::PackedRows> parts, const Batch& batch, bool signs,
                  std::vector<Lanes>& out) const;
    void sum_squares(std::span<const kernels::PackedRows> parts, const Basis& columns,
                     std::span<const Indices> arrangements, bool root, Batch& batch, std::vector<Lanes>& out) const;

    const Problem& problem_;
    bool signs_;
    Parts residuals_;  ///< The members' rows, and then the others.
    std::size_t member_parts_ = 0;
    Parts squares_;
};

}  // namespace setsift
