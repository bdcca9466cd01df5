// Any bytes must give a result or an InputError. SETSIFT_PARSER names the parser.
#include <map>

#include "classify/model.hpp"
#include "io/formats.hpp"

namespace setsift {
namespace {

template <auto parse>
void read_with(std::string_view bytes) {
    ByteSource source("input", bytes);
    const ReadOptions options;
    Log log;
    TextFile file(source, options, log);
    parse(file);
}

const std::map<std::string_view, void (*)(std::string_view)> parsers{
    {"table", read_with<parse_expression>},
    {"gct", read_with<parse_gct>},
    {"res", read_with<parse_res>},
    {"geo", read_with<parse_geo_series>},
    {"ranks", read_with<parse_ranks>},
    {"list", read_with<parse_gene_list>},
    {"sheet", read_with<parse_sample_sheet>},
    {"cls", read_with<parse_sample_sheet>},
    {"sets", read_with<parse_gene_sets>},
    {"map", read_with<parse_gene_map>},
    {"model", [](std::string_view bytes) { model_from_json(bytes); }}};

}  // namespace
}  // namespace setsift

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const auto parse = setsift::parsers.at(std::getenv("SETSIFT_PARSER"));
    try {
        parse({bytes, size});
    } catch (const setsift::InputError&) {
    }
    return 0;
}
