#include "kernels/enrichment.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/enrichment.cpp"
#include <hwy/foreach_target.h>

#include "kernels/walk_sort-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

void enrichment_by_set(std::span<const Lanes> positions, std::span<const Lanes> scores, std::size_t genes,
                       const SetIndex& sets, WalkScore kind, std::vector<Lanes>& scratch, std::span<Lanes> out) {
    const F32 zero = all(0.0F);
    for (std::size_t set = 0; set < sets.size(); ++set) {
        const Members members = sets[set];
        const F32 per_miss = all(1 / static_cast<float>(std::max<std::size_t>(genes - members.size(), 1)));
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            const SortedMembers sorted(positions, scores, members, scratch, at);

            F32 total = members.size() % 2 == 1 ? sorted.step(members.size() / 2) : zero;
            for (std::size_t i = 0; i < members.size() / 2; ++i)
                total += sorted.step(i) + sorted.step(members.size() - 1 - i);
            const F32 per_total = all(1.0F) / hn::Max(total, all(1e-30F));
            F32 hits = zero;
            F32 height = zero;
            F32 peak = zero;
            F32 trough = zero;
            F32 index = zero;
            for (std::size_t i = 0; i < members.size(); ++i, index += all(1.0F)) {
                const F32 misses = (sorted.position(i) - index) * per_miss;
                trough = hn::Min(trough, height - misses);
                hits += sorted.step(i);
                height = hits * per_total;
                peak = hn::Max(peak, height - misses);
            }
            const F32 extreme = hn::IfThenElse(peak + trough > all(peak_margin), peak, trough);
            const F32 sum = (kind == WalkScore::trough ? zero : peak) + (kind == WalkScore::peak ? zero : trough);
            store(hn::IfThenElseZero(total > zero, kind == WalkScore::extreme ? extreme : sum), out[set], at);
        }
    }
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(enrichment_by_set);
void enrichment_by_set(std::span<const Lanes> positions, std::span<const Lanes> scores, std::size_t genes,
                       const SetIndex& sets, WalkScore kind, std::vector<Lanes>& scratch, std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(enrichment_by_set)(positions, scores, genes, sets, kind, scratch, out);
}

}  // namespace setsift::kernels
#endif
