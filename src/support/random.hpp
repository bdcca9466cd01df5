#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <utility>

namespace setsift {

/// What a stream is for. The numbers are part of every seeded result: never change one.
enum class Purpose : std::uint32_t {
    labelling = 1,
    simulation = 2,
    folds = 3,
    random_sets = 4,

    gene_order = 6,
    multilevel = 7,
    subsample = 8,
    splitting = 9,
};

/// A Philox stream named by its work item, never by the worker. The mapping from bits to numbers is fixed here,
/// because the standard library's varies between platforms.
class Random {
public:
    Random(std::uint64_t seed, Purpose purpose, std::uint64_t item)
        : seed_(seed), item_(item), purpose_(static_cast<std::uint32_t>(purpose)) {}

    std::uint32_t bits() {
        if (used_ == buffer_.size()) refill();
        return buffer_[used_++];
    }

    std::uint64_t bits64() {
        const std::uint64_t high = bits();
        return high << 32 | bits();
    }

    /// Uniform on 0..bound-1, without bias (Lemire 2019).
    std::uint32_t below(std::size_t bound) {
        const auto range = static_cast<std::uint32_t>(bound);
        while (true) {
            const std::uint64_t product = std::uint64_t{bits()} * range;
            const auto low = static_cast<std::uint32_t>(product);
            if (low >= range || low >= (0U - range) % range) return static_cast<std::uint32_t>(product >> 32);
        }
    }

    /// Uniform on [0, 1).
    double uniform() { return static_cast<double>(bits64() >> 11) * 0x1p-53; }

    /// Fisher-Yates, stopped once the first `count` items are a uniform draw without replacement.
    template <class Items>
    void shuffle_front(Items& items, std::size_t count) {
        for (std::size_t i = 0; i < count && i + 1 < items.size(); ++i) {
            std::swap(items[i], items[i + below(items.size() - i)]);
        }
    }

    template <class Items>
    void shuffle(Items& items) {
        shuffle_front(items, items.size());
    }

private:
    void refill();

    std::uint64_t seed_;
    std::uint64_t item_;
    std::uint32_t purpose_;
    std::uint32_t counter_ = 0;
    std::array<std::uint32_t, 16> buffer_{};
    std::size_t used_ = buffer_.size();
};

}  // namespace setsift
