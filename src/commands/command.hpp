#pragma once
#include "commands/outputs.hpp"
#include "commands/session.hpp"

namespace setsift {

class Command {
public:
    virtual ~Command() = default;
    virtual void bind(OptionSet& set, Session& session) = 0;
    virtual Output run(Session& session) = 0;
};

struct CommandInfo {
    std::string_view name;
    std::string_view help;
    std::unique_ptr<Command> (*make)();
    bool has_output = true;  ///< Takes `--out` and the other common options.
};

template <class Kind>
std::unique_ptr<Command> make_command() {
    return std::make_unique<Kind>();
}

}  // namespace setsift
