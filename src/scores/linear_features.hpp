#pragma once
#include "setsift/data.hpp"
#include "stats/summary.hpp"

namespace setsift {

/// sum of weight * gene - offset. Its value for a sample needs no other sample.
struct LinearFeature {
    std::string name;
    Indices genes;
    Numbers weights;
    double offset = 0;

    void evaluate(const Matrix& values, std::span<double> out) const;
};

LinearFeature mean_feature(std::string name, Members genes);

/// The projection on the direction in which the genes, centred but not scaled, vary most (Tomfohr et al. 2005).
LinearFeature svd_feature(std::string name, Members genes, const Matrix& values);

/// Features by samples.
Matrix evaluate(std::span<const LinearFeature> features, const Matrix& values);

}  // namespace setsift
