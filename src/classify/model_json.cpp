#include "checkpoint/identity.hpp"
#include "classify/model.hpp"
#include "data/scale.hpp"

namespace setsift {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ScaleSignature, largest_deviation, least_maximum, whole_numbers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TmmReference, counts, factor_scale, mean_library)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinearFeature, name, genes, weights, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Svm, weights, bias, ranges)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Neighbours, k, values, labels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bayes::Feature, precision, mean, sd)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bayes, features, prior_log_odds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tree::Node, counts, feature, threshold, left, right)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tree, nodes)

namespace {

constexpr std::string_view format_name = "setsift model";
constexpr std::string_view classifier_kinds[] = {"svm", "knn", "bayes", "tree"};

/// Of the values and not their spelling, so that a model survives a JSON formatter.
std::string content_checksum(Json model) {
    model.erase("checksum");
    std::vector<Json*> pending{&model};
    while (!pending.empty()) {
        Json& value = *pending.back();
        pending.pop_back();
        if (value.is_number()) value = value.get<double>() + 0.0;
        if (!value.is_structured()) continue;
        for (Json& child : value) pending.push_back(&child);
    }
    return checksum_of(model);
}

void require(bool holds, std::string_view what) {
    if (!holds) refuse("the model is damaged: {}. Copy or train it again", what);
}

template <class Enum>
Enum named(std::span<const std::string_view> names, const Json& name) {
    const auto found = std::ranges::find(names, name.get<std::string>());
    require(found != names.end(), fmt::format("{} is not a known setting", quote(name.get<std::string>())));
    return static_cast<Enum>(found - names.begin());
}

bool all_below(Members indices, std::size_t limit) {
    return std::ranges::all_of(indices, [&](std::size_t index) { return index < limit; });
}

bool fits(const Svm& svm, std::size_t features) {
    return svm.weights.size() == features;
}
bool fits(const Neighbours& knn, std::size_t features) {
    return knn.k > 0 && !knn.labels.empty() && knn.values.size() == features * knn.labels.size();
}
bool fits(const Bayes& bayes, std::size_t features) {
    return bayes.features.size() == features;
}
bool fits(const Tree& tree, std::size_t features) {
    const auto sound = [&](std::size_t i) {
        const Tree::Node& node = tree.nodes[i];
        return node.left == 0 || (node.feature < features && std::min(node.left, node.right) > i &&
                                  std::max(node.left, node.right) < tree.nodes.size());
    };
    return !tree.nodes.empty() && std::ranges::all_of(first_indices(tree.nodes.size()), sound);
}

Model read_model(const Json& json) {
    Model model;
    json.at("classes").get_to(model.classes);
    json.at("rows").get_to(model.rows);
    json.at("signature").get_to(model.signature);
    json.at("features").get_to(model.features);
    json.at("trained_on").get_to(model.trained_on);
    const Json& recipe = json.at("recipe");
    recipe.at("genes").get_to(model.recipe.genes.genes);
    recipe.at("floor").get_to(model.recipe.floor);
    recipe.at("tmm").get_to(model.recipe.tmm);
    recipe.at("means").get_to(model.recipe.fill);
    model.recipe.collapse = named<Collapse>(collapse_names, recipe.at("collapse"));
    model.recipe.scale = named<Scale>(scale_names, recipe.at("scale"));
    for (const Indices rows : recipe.at("gene_rows")) {
        require(all_below(rows, model.rows.size()), "a gene points to no row");
        model.recipe.genes.rows.add(rows);
    }
    const Json& own = json.at("classifier");
    const auto kind = named<std::size_t>(classifier_kinds, own.at("kind"));
    model.classifier = kind == 0   ? Classifier(own.get<Svm>())
                       : kind == 1 ? Classifier(own.get<Neighbours>())
                       : kind == 2 ? Classifier(own.get<Bayes>())
                                   : Classifier(own.get<Tree>());

    const std::size_t genes = model.recipe.genes.genes.size();
    require(model.classes.size() == 2, "it does not have two classes");
    require(model.recipe.genes.rows.size() == genes && model.recipe.fill.size() == genes &&
                (model.recipe.scale != Scale::counts || model.recipe.tmm.counts.size() == genes),
            "its lists of genes differ in length");
    const auto sound = [&](const LinearFeature& feature) {
        return !feature.genes.empty() && feature.genes.size() == feature.weights.size() &&
               all_below(feature.genes, genes);
    };
    require(!model.features.empty() && std::ranges::all_of(model.features, sound),
            "a feature does not match its genes");
    require(
        std::visit([&](const auto& classifier) { return fits(classifier, model.features.size()); }, model.classifier),
        "the classifier does not match its features");
    return model;
}

}  // namespace

std::string model_to_json(const Model& model) {
    const Recipe& recipe = model.recipe;
    Json gene_rows = Json::array();
    for (std::size_t gene = 0; gene < recipe.genes.rows.size(); ++gene)
        gene_rows.push_back(Indices(recipe.genes.rows[gene].begin(), recipe.genes.rows[gene].end()));
    Json json{{"format", format_name},
              {"format_version", Model::format_version},
              {"trained_on", model.trained_on},
              {"classes", model.classes},
              {"rows", model.rows},
              {"recipe",
               {{"genes", recipe.genes.genes},
                {"gene_rows", gene_rows},
                {"collapse", collapse_names[static_cast<std::size_t>(recipe.collapse)]},
                {"scale", scale_names[static_cast<std::size_t>(recipe.scale)]},
                {"floor", recipe.floor},
                {"tmm", recipe.tmm},
                {"means", recipe.fill}}},
              {"signature", model.signature},
              {"features", model.features},
              {"classifier", std::visit([](const auto& classifier) { return Json(classifier); }, model.classifier)}};
    json["classifier"]["kind"] = classifier_kinds[model.classifier.index()];
    json["checksum"] = content_checksum(json);
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Model model_from_json(std::string_view text) {
    try {
        const Json json = Json::parse(text, [](int depth, auto, const auto&) {
            require(depth < 16, "it is nested too deeply");
            return true;
        });
        if (!json.is_object() || json.value("format", Json()) != format_name)
            refuse("the model is not one that setsift train wrote");
        const Json& version = json.at("format_version");
        if (version.get<double>() > Model::format_version) {
            refuse("the model has format {}, newer than this release's {}; upgrade setsift", version.dump(),
                   Model::format_version);
        }
        require(json.at("checksum") == content_checksum(json), "its content does not match its checksum");
        return read_model(json);
    } catch (const Json::exception& error) {
        refuse("the model is damaged: {}. Copy or train it again",
               quote(std::string_view(error.what()).substr(std::string_view(error.what()).find(' ') + 1)));
    }
}

}  // namespace setsift
