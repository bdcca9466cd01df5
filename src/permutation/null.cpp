#include "permutation/null.hpp"

namespace setsift {

std::size_t Null::reached(std::size_t set) const {
    if (tail == Tail::both) return std::min(tallies[set].at_least, tallies[set].at_most);
    return looks_up(set) ? tallies[set].at_least : tallies[set].at_most;
}

double Null::p_value(std::size_t set) const {
    return p_for_chance(
        set, enumerated ? std::max(real(reached(set)), 1.0) / real(draws) : real(reached(set) + 1) / real(draws + 1));
}

double Null::p_for_chance(std::size_t set, double chance) const {
    if (tail != Tail::same_sign) return std::min(1.0, tail == Tail::both ? 2 * chance : chance);
    const double observed_labelling = enumerated ? 0 : 1;
    const double alike = real(looks_up(set) ? tallies[set].non_negative : draws - tallies[set].non_negative);
    return std::min(1.0, chance * (real(draws) + observed_labelling) / std::max(alike + observed_labelling, 1.0));
}

double Null::z(std::size_t set) const {
    const double centre = tallies[set].sum / real(draws);
    const double spread = tallies[set].squares / real(draws) - square(centre);
    const double distance = spread > 1e-6 * square(centre) ? (observed[set] - centre) / std::sqrt(spread) : 0;
    return tail == Tail::upper ? distance : std::abs(distance);
}

}  // namespace setsift
