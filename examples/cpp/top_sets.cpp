// Prints the five Hallmark sets that differ most between two classes.
#include <iostream>
#include <setsift/io.hpp>
#include <setsift/rank.hpp>

int main(int count, char** words) try {
    if (count != 3) throw std::invalid_argument("usage: top_sets EXPRESSION SAMPLE_SHEET");
    setsift::Reader reader;
    setsift::RankOptions options;
    options.methods = {"omnibus"};
    const setsift::RankResult result =
        setsift::rank(reader.expression(std::filesystem::path(words[1])), reader.sample_sheet(words[2]),
                      reader.gene_sets("hallmark"), options);
    for (const setsift::SetResult& set : std::span(result.methods[0].sets).first(5))
        std::cout << set.set << '\t' << set.fdr << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
