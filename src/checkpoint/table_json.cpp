#include "checkpoint/table_json.hpp"

#include <cmath>

namespace setsift {

Json to_json(const Table& table) {
    Json columns = Json::array();
    for (const auto& column : table.columns()) {
        columns.push_back({column.name, column.values.index(),
                           std::visit([](const auto& values) { return Json(values); }, column.values)});
    }
    return columns;
}

Table table_from_json(const Json& columns) {
    Table table;
    for (const Json& column : columns) {
        const Json& values = column.at(2);
        Table::Numbers numbers;
        for (const Json& value : values) numbers.push_back(value.is_number() ? value.get<double>() : std::nan(""));
        using Values = Table::Values;
        table.add_column(column.at(0), column.at(1) == 0   ? Values(values.get<Table::Texts>())
                                       : column.at(1) == 1 ? Values(numbers)
                                                           : Values(values.get<Table::Integers>()));
    }
    return table;
}

}  // namespace setsift
