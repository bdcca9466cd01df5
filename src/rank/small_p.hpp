#pragma once
#include "methods/method.hpp"

namespace setsift {

/// Deals with the sets that few draws or none reached, and adds the columns that say how.
///
/// Unless the count was fixed, it draws on for the sets at the floor while the floor is what holds up their FDR. It
/// then estimates `p_tail`, which can go below the floor.
void resolve_small_p(const Method& method, const MethodInput& input, bool count_is_fixed, const Null& null,
                     Scores& scores);

}  // namespace setsift
