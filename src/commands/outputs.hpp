#pragma once
#include "setsift/command.hpp"

// The results that several commands share, as tables, files and a summary.
namespace setsift {

Output::Writer text_writer(std::string text);
Output as_output(RankResult result);
Output as_output(StudyResult study);

}  // namespace setsift
