#pragma once
#include <cstddef>

namespace setsift {

/// A 95% interval.
struct Interval {
    double low;
    double high;
};

/// Wilson's interval for a share of `count` independent trials, with `df` degrees of freedom for its critical value.
Interval wilson_interval(double share, double count, double df = 1e9);

/// The mean of values that come in groups, such as the repeats of one model, in constant memory. With two or more
/// groups, its error is that of the groups' means; with one, that of the values.
class GroupedMean {
public:
    void add(double value);
    void end_group();

    std::size_t count() const { return values_.count; }
    double mean() const;
    double squared_error() const;
    double df() const;
    /// Student's.
    Interval interval() const;
    /// For values between 0 and 1: Wilson's, on as many independent trials as would give this error.
    Interval share_interval() const;

private:
    struct Moments {
        std::size_t count = 0;
        double sum = 0;
        double squares = 0;

        void add(double value);
    };
    const Moments& units() const { return groups_.count > 1 ? groups_ : values_; }

    Moments values_;
    Moments groups_;
    Moments current_;
};

}  // namespace setsift
