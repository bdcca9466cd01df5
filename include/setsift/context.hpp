#pragma once
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace setsift {

struct Progress {
    std::string_view stage;
    std::size_t done = 0;
    std::size_t total = 0;  ///< 0 when unknown.
};

/// How a call runs. Nothing here changes its results.
struct Context {
    /// 0 means every core that the process may use.
    std::size_t threads = 0;
    /// Called up to 20 times a second, and only on the calling thread. Return false to stop the call with `Cancelled`.
    std::function<bool(const Progress&)> progress;
};

/// A set, gene or sample that was left out.
struct Skipped {
    std::string kind;
    std::string name;
    std::string reason;
};

/// What a call decided, doubted and left out. The library never prints.
struct Log {
    std::vector<std::string> notes;
    std::vector<std::string> warnings;
    std::vector<Skipped> skipped;
};

std::string_view version();

/// The instruction set that the kernels run on, such as "AVX2".
std::string_view simd_target();

/// The instruction sets that this machine and this build have in common, best first.
std::vector<std::string> simd_targets();

/// Makes the whole process use one of `simd_targets()`. For benchmarks and tests; results do not change.
void use_simd_target(std::string_view name);

}  // namespace setsift
