#include <hwy/targets.h>

#include "setsift/context.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

std::string_view name_of(std::int64_t target) {
    const std::string_view name = hwy::TargetName(target);
    return name == "AVX3" ? "AVX-512" : name;
}

}  // namespace

std::string_view simd_target() {
    return name_of(hwy::SupportedAndGeneratedTargets().front());
}

std::vector<std::string> simd_targets() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> found;
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) found.emplace_back(name_of(target));
        return found;
    }();
    return names;
}

void use_simd_target(std::string_view name) {
    const std::vector<std::string> names = simd_targets();
    hwy::SetSupportedTargetsForTest(0);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        if (simplified(name_of(target)) == simplified(name)) return hwy::SetSupportedTargetsForTest(target);
    }
    refuse("the instruction set {} is not among those available here: {}", quote(name), join(names, ", "));
}

}  // namespace setsift
