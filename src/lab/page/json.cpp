#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "lab/page/table.hpp"

namespace ridgeq::page {
namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json number(double value) { return std::isfinite(value) ? Json::parse(fmt::format("{:.9g}", value)) : Json(); }

}  // namespace

std::string as_json(const std::vector<Table>& tables, const std::vector<std::string>& notes) {
  Json json = Json::object();
  for (const Table& table : tables) {
    Json& rows = json[table.key] = Json::array();
    for (const std::vector<Cell>& cells : table.rows) {
      Json& row = rows.emplace_back(Json::object());
      for (std::size_t index = 0; const Column& column : table.columns) {
        const Cell& cell = cells[index++];
        row[column.key] = column.style == Style::text ? Json(cell.text) : number(cell.value);
        if (!column.interval) continue;
        row[column.key + "_low"] = number(cell.low);
        row[column.key + "_high"] = number(cell.high);
      }
    }
  }
  json["notes"] = notes;
  return dumped(json) + '\n';
}

std::string valid_utf8(const std::string& text) { return Json::parse(dumped(text)).get<std::string>(); }

}  // namespace ridgeq::page
