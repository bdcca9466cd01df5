#pragma once
#include <cstddef>

namespace setsift::kernels {

/// Batcher's odd-even merge of sorted runs of `run` items, among `count`. Doubling `run` from 1 sorts them.
template <class Exchange>
[[gnu::always_inline]] constexpr void merge_runs(std::size_t run, std::size_t count, Exchange exchange) {
    for (std::size_t gap = run; gap > 0; gap /= 2) {
        for (std::size_t first = gap & (run - 1); first + gap < count; first += 2 * gap) {
            if ((first ^ (first + gap)) >= 2 * run) continue;
            for (std::size_t i = first; i < first + gap && i + gap < count; ++i) exchange(i, i + gap);
        }
    }
}

}  // namespace setsift::kernels
