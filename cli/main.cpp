#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <csignal>

#include "progress_bar.hpp"
#include "setsift/command.hpp"
#include "setsift/error.hpp"

namespace setsift::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_input = 2;
constexpr int exit_interrupted = 130;

std::atomic<bool> interrupted = false;

/// Ctrl-C asks the work to stop. If it is stuck, say on a pipe, a timer ends the process; files appear whole or not at
/// all.
void handle_interrupts() {
    std::signal(SIGALRM, [](int) { _exit(exit_interrupted); });
    std::signal(SIGINT, [](int) {
        const itimerval grace{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_usec = 600'000}};
        if (!interrupted.exchange(true)) setitimer(ITIMER_REAL, &grace, nullptr);
    });
    std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then an error like a full disk.
}

/// Values stay text: the core parses and checks them.
void declare(CLI::App& app, const CommandSpec& command) {
    CLI::App* own = app.add_subcommand(command.name, command.help);
    for (const OptionSpec& spec : command.options) {
        CLI::Option* option = nullptr;
        if (spec.kind == OptionSpec::Kind::flag) {
            option = own->add_flag("--" + spec.name, spec.help);
        } else {
            const std::string help =
                spec.default_value.empty() ? spec.help : fmt::format("{} [{}]", spec.help, spec.default_value);
            option = own->add_option(spec.positional ? spec.name : "--" + spec.name, CLI::callback_t(), help)
                         ->type_name(spec.value_name);
            option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
            // "--expression counts/*.txt" gives one option many files.
            if (spec.kind == OptionSpec::Kind::repeated)
                option->expected(1, -1)->allow_extra_args(spec.positional || spec.value_name == "FILE");
        }
        option->group(spec.group)->required(spec.name == "out");
    }
}

Arguments collect(const CLI::App& command) {
    Arguments arguments;
    for (const CLI::Option* option : command.get_options()) {
        if (option->count() > 0)
            arguments[option->get_single_name()] =
                option->get_expected_min() == 0 ? std::vector<std::string>{"true"} : option->results();
    }
    return arguments;
}

[[noreturn]] void describe() {
    constexpr std::array kinds{"flag", "single", "repeated"};
    for (const CommandSpec& command : commands()) {
        fmt::print("{}\t\t{}\n", command.name, command.help);
        for (const OptionSpec& spec : command.options) {
            fmt::print("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", command.name, spec.name, spec.help,
                       spec.positional ? "positional" : kinds.at(static_cast<std::size_t>(spec.kind)), spec.value_name,
                       spec.default_value, spec.group);
        }
    }
    throw CLI::Success();
}

int run(int count, char** words) {
    CLI::App app("setsift: gene set analysis. Run \"setsift COMMAND --help\" for a command's options.", "setsift");
    if (const char* target = std::getenv("SETSIFT_SIMD")) use_simd_target(target);
    app.set_version_flag("--version", fmt::format("setsift {} ({})", version(), simd_target()));
    app.add_flag_callback("--describe", describe, "Print every command and option as tab-separated lines");
    app.require_subcommand(0, 1);
    for (const CommandSpec& command : commands()) declare(app, command);
    if (count > 1 && words[1][0] != '-' &&
        app.get_subcommands([&](CLI::App* own) { return own->check_name(words[1]); }).empty()) {
        throw InputError(fmt::format("there is no command \"{}\"; setsift --help lists them", words[1]));
    }
    try {
        app.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_bad_input;
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return exit_bad_input;
    }

    const CLI::App& command = *app.get_subcommands()[0];
    handle_interrupts();
    const Output output = [&] {
        ProgressBar bar;
        return run_command(command.get_name(), collect(command), {}, [&](const Progress& progress) {
            bar.update(progress);
            return !interrupted;
        });
    }();
    for (const std::string& note : output.log.notes) fmt::print(stderr, "note: {}\n", note);
    for (const std::string& warning : output.log.warnings) fmt::print(stderr, "warning: {}\n", warning);
    fmt::print("{}", output.summary);
    if (const CLI::Option* out = command.get_option_no_throw("--out"))
        fmt::print("\nResults are in {}\n", out->results()[0]);
    return 0;
}

int fail(const char* message, int status) {
    std::fprintf(stderr, "error: %s\n", message);
    return status;
}

}  // namespace
}  // namespace setsift::cli

int main(int count, char** words) {
    using namespace setsift::cli;
    try {
        return run(count, words);
    } catch (const setsift::InputError& error) {
        return fail(error.what(), exit_bad_input);
    } catch (const setsift::Cancelled& error) {
        return fail(error.what(), exit_interrupted);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; earlier results are unchanged", exit_failure);
    } catch (const std::exception& error) {
        return fail(error.what(), exit_failure);
    }
}
