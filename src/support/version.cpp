#include "setsift/context.hpp"

namespace setsift {

std::string_view version() {
    return SETSIFT_VERSION;
}

}  // namespace setsift
