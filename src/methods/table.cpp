#include "methods/table.hpp"

namespace setsift {

extern const MethodInfo global_method;
extern const MethodInfo ancova_method;
extern const MethodInfo samgs_method;
extern const MethodInfo gsea_method;
extern const MethodInfo gsa_method;
extern const MethodInfo safe_method;
extern const MethodInfo gage_method;
extern const MethodInfo camera_method;
extern const MethodInfo fry_method;
extern const MethodInfo omnibus_method;

std::span<const MethodInfo* const> method_table() {
    static constexpr std::array table{&global_method, &ancova_method, &samgs_method,  &gsea_method, &gsa_method,
                                      &safe_method,   &gage_method,   &camera_method, &fry_method,  &omnibus_method};
    return table;
}

const MethodInfo& method_named(std::string_view name) {
    std::vector<std::string> names;
    for (const MethodInfo* method : method_table()) {
        if (method->name == name) return *method;
        names.emplace_back(method->name);
    }
    refuse("--method is {}, but must be all, or some of {}", quote(name), join(names, ", "));
}

void bind_options(OptionSet& set, MethodOptions& options) {
    set.group("Tests");
    set.number("permutations", options.permutations, {1, 1e9},
               fmt::format("Labellings to draw, {} unless set; a design with no more than this is enumerated",
                           MethodOptions::default_permutations));
    for (const MethodInfo* method : method_table()) {
        if (method->bind != nullptr) method->bind(set, options);
    }
}

void bind_preset(OptionSet& set, MethodOptions& tests, SetLimits& limits) {
    const OptionSet::Words presets{"none", "hua2014"};
    const auto assign = [&tests, &limits, presets](const OptionSet::Words& words) {
        const bool hua = OptionSet::position("preset", words[0], presets) == 1;
        tests = hua ? MethodOptions::hua2014() : MethodOptions();
        limits = hua ? hua2014_limits : SetLimits();
    };
    set.add(
        {"preset", "hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it",
         "Tests", OptionSpec::Kind::single, join(presets, "|")},
        assign, [&tests, presets] { return OptionSet::Words{presets[tests.method_permutations.empty() ? 0 : 1]}; });
}

MethodOptions MethodOptions::hua2014() {
    return {
        .method_permutations = {{"ancova", 10'000}, {"samgs", 10'000}, {"gsea", 1'000}, {"safe", 1'000}, {"gsa", 200}},
        .global_null = GlobalNull::asymptotic,
        .gage_null = GageNull::stouffer};
}

}  // namespace setsift
