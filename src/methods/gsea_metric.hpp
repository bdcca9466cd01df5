#pragma once
#include "methods/method.hpp"

namespace setsift {

/// The score by which GSEA ranks genes. A class's standard deviation is raised to at least 0.2 of its mean, which is
/// part of the method. With blocks or covariates, the difference is the adjusted one and the deviation is the model's.
class GeneMetric {
public:
    GeneMetric(const Problem& problem, GseaMetric metric);

    GeneNeeds needs() const;
    Numbers observed() const;
    void score(const Panel& panel, std::span<Lanes> out) const;

private:
    double observed(std::size_t gene) const;

    const Problem& problem_;
    GseaMetric metric_;
    kernels::ClassScale scale_;
};

}  // namespace setsift
