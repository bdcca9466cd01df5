#pragma once
#include "setsift/command.hpp"
#include "setsift/rank.hpp"
#include "stats/summary.hpp"

// What the figures need besides the results, in a form small enough to save with every run.
namespace setsift {

/// Adds sets.gmt and, if there are samples, samples.tsv and shades.tsv.
void add_plot_data(RankResult& result, Output& output);

/// A name for the set that no other collection shares.
std::string unique_name(const std::string& set, const std::string& collection, bool shared);

/// Standardised values of these rows of shades.tsv, with a column for each sample that it shows.
Matrix decode_shades(const Table& shades, const Indices& rows);

/// At most this many samples are drawn in a heat map.
inline constexpr std::size_t most_drawn_samples = 200;
/// That many of `order`, evenly spread.
Indices drawn_samples(const Indices& order);

}  // namespace setsift
