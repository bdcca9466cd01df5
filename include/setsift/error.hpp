#pragma once
#include <stdexcept>

namespace setsift {

/// Bad usage or bad input. The message says where, what was found and what to do.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown once the progress callback has asked to stop.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("interrupted") {}
};

}  // namespace setsift
