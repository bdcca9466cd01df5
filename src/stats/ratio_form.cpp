#include "stats/ratio_form.hpp"

#include <cmath>
#include <utility>

#include "stats/quadratic_form.hpp"
#include "stats/spectra.hpp"

namespace setsift {
namespace {

/// Turns A into A - q C, where C is D within the complement of U. With H = U U', C = D - H D - D H + H D H.
void subtract_null(const RatioForm& form, const Basis& basis, SymmetricView a) {
    const Numbers& diagonal = form.diagonal;
    Basis folded;  // H D U
    for (const Numbers& column : basis) {
        Numbers scaled(diagonal.size());
        std::ranges::transform(column, diagonal, scaled.begin(), std::multiplies());
        Numbers& inside = folded.emplace_back(diagonal.size());
        for (const Numbers& other : basis) add_scaled(inside, dot(other, scaled), other);
    }
    for (std::size_t i = 0; i < diagonal.size(); ++i) {
        for (std::size_t k = 0; k <= i; ++k) {
            double c = i == k ? diagonal[i] : 0;
            for (std::size_t j = 0; j < folded.size(); ++j)
                c += basis[j][k] * (folded[j][i] - (diagonal[i] + diagonal[k]) * basis[j][i]);
            a(i, k) -= form.q * c;
        }
    }
}

/// One set's form, as its spectra at successive anchors s describe it.
///
/// With E = I + 2 s q D, the moment generating function of z'(X'X - q D) z is the inverse root of
///     det E  *  det(U' E^-1 U)  *  prod (1 - 2 s lambda(s)),
/// where lambda(s) are the eigenvalues of X P X', and P inverts E on the complement of U. Each 1 / lambda(s) is all but
/// linear in s. Drawn through two points near the saddle, that line makes its factor a ratio of two linear ones, and so
/// the whole is again a sum of chi-squares. The same is done for the geometric mean of the eigenvalues of U' E^-1 U.
class Expansion {
public:
    Expansion(const RatioForm& form, const Basis& basis)
        : form_(form), basis_(basis), steepest_(2 * form.q * extent_of(form.diagonal).most) {}

    /// Turns X into X P^(1/2), at the anchor.
    void reweigh(std::span<double> rows) {
        if (anchor_ == 0) return;
        Numbers roots;
        for (const double d : form_.diagonal) roots.push_back(1 / std::sqrt(1 + 2 * anchor_ * form_.q * d));
        Basis tilted;
        double log_root = 0;
        for (Numbers column : basis_) {
            std::ranges::transform(column, roots, column.begin(), std::multiplies());
            log_root += std::log(extend_basis(tilted, std::move(column), 0));
        }
        basis_slope_ = std::expm1(-2 * log_root / real(basis_.size())) / anchor_;
        for (std::size_t first = 0; first < rows.size(); first += roots.size()) {
            const std::span row = rows.subspan(first, roots.size());
            std::ranges::transform(row, roots, row.begin(), std::multiplies());
            project_out(tilted, row);
        }
    }

    /// Takes the spectrum at the anchor.
    void fit(const Numbers& spectrum) {
        const double typical_slope = 2 * form_.q * dot(form_.diagonal, form_.diagonal) / sum(form_.diagonal);
        weights_.clear();
        for (const double d : form_.diagonal) weights_.push_back(-form_.q * d);
        groups_ = {{-basis_slope_ / 2, -real(basis_.size())}};
        for (std::size_t i = 0; i < spectrum.size() && spectrum[i] > 1e-9 * spectrum[0]; ++i) {
            // 1 / lambda(s) = (1 + slope * s) / origin
            double slope = typical_slope;
            if (!earlier_.empty()) {
                slope = (earlier_[i] - spectrum[i]) / (spectrum[i] * anchor_ - earlier_[i] * earlier_anchor_);
                slope = std::clamp(slope, 0.0, steepest_);
            }
            const double origin = spectrum[i] * (1 + slope * anchor_);
            weights_.push_back(origin - slope / 2);
            groups_.push_back({-slope / 2, -1});
        }
        earlier_ = spectrum;
        earlier_anchor_ = anchor_;
    }

    /// Moves to the saddle, but never so near the last anchor that rounding would decide the slopes.
    /// Returns false, and stays, once the two last anchors are both close to it.
    bool move_anchor() {
        const double saddle = quadratic_form_saddle(weights_, 0, groups_);
        const bool near = std::abs(saddle - anchor_) < 0.02 * std::abs(saddle);
        if (std::exchange(was_near_, near) && near) return false;
        anchor_ = saddle == 0 ? 1 / earlier_[0] : saddle;
        if (std::abs(anchor_ - earlier_anchor_) < 1e-3 * std::abs(anchor_)) anchor_ *= 0.998;
        return true;
    }

    double p_value() const { return quadratic_form_upper(weights_, 0, groups_); }

private:
    const RatioForm& form_;
    const Basis& basis_;
    double steepest_;
    bool was_near_ = false;
    double anchor_ = 0;
    double basis_slope_ = 0;
    double earlier_anchor_ = 0;
    Numbers earlier_;
    Numbers weights_;
    std::vector<ChiSquare> groups_;
};

/// Some of the forms, by their positions, and the places for their answers.
struct Task {
    NumberSpan rows;
    const Basis& basis;
    std::span<const RatioForm> forms;
    std::span<RatioTail> tails;
    Indices chosen;

    SetIndex sets() const {
        SetIndex index;
        for (const std::uint32_t i : chosen) index.add(forms[i].members);
        return index;
    }
};

void solve_exactly(const Task& task, const Runner& runner) {
    const auto adjust = [&](std::size_t set, SymmetricView a) {
        double squares = 0;
        for (std::size_t i = 0; i < a.dimension(); ++i) {
            for (std::size_t k = 0; k <= i; ++k) squares += (k == i ? 1 : 2) * square(a(i, k));
        }
        task.tails[task.chosen[set]].squares = squares;
        subtract_null(task.forms[task.chosen[set]], task.basis, a);
    };
    const auto use = [&](std::size_t set, Numbers& weights) {
        task.tails[task.chosen[set]].p_value = quadratic_form_upper(weights);
    };
    for_each_spectrum(task.sets(), {task.rows, task.basis[0].size(), SpectrumJob::Side::samples, adjust, use}, runner);
}

void solve_by_expansion(Task task, const Runner& runner) {
    constexpr int most_anchors = 10;
    std::vector<Expansion> expansions;
    for (const RatioForm& form : task.forms) expansions.emplace_back(form, task.basis);
    const auto reweigh = [&](std::size_t set, std::span<double> rows) { expansions[task.chosen[set]].reweigh(rows); };
    for (int anchor = 0; !task.chosen.empty(); ++anchor) {
        Indices unsettled;
        const auto use = [&](std::size_t set, Numbers& spectrum) {
            const std::uint32_t i = task.chosen[set];
            expansions[i].fit(spectrum);
            if (anchor == 0) task.tails[i].squares = dot(spectrum, spectrum);
            if (anchor + 1 < most_anchors && expansions[i].move_anchor()) return unsettled.push_back(i);
            task.tails[i].p_value = expansions[i].p_value();
        };
        for_each_spectrum(task.sets(), {task.rows, task.basis[0].size(), SpectrumJob::Side::genes, {}, use, reweigh},
                          runner.serial());
        task.chosen = std::move(unsettled);
    }
}

}  // namespace

std::vector<RatioTail> ratio_tails(NumberSpan rows, std::span<const RatioForm> forms, const Basis& basis,
                                   const Runner& runner, std::size_t most_exact) {
    const std::size_t samples = basis[0].size();
    std::vector<RatioTail> tails(forms.size());
    Task exact{rows, basis, forms, tails};
    Task expanded = exact;
    for (std::uint32_t i = 0; i < forms.size(); ++i) {
        // A sample that holds much of the diagonal would bend the lines.
        const bool even = extent_of(forms[i].diagonal).most < 0.04 * sum(forms[i].diagonal);
        const bool expands = samples > most_exact && 2 * forms[i].members.size() < samples && even;
        if (forms[i].q > 0) (expands ? expanded : exact).chosen.push_back(i);
    }
    solve_exactly(exact, runner);
    solve_by_expansion(expanded, runner);
    return tails;
}

}  // namespace setsift
