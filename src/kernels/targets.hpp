#pragma once
// The build puts this before every kernel file. It picks the instruction sets to compile for, by names that every
// version of Highway knows. Kernels keep vectors in arrays, which Arm's scalable vectors do not allow.
#define HWY_DISABLED_TARGETS \
    (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR | HWY_BASELINE_TARGETS))
