#include "service/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "core/base/embedded.hpp"
#include "io/text.hpp"
#include "ridgeq/results.hpp"

RIDGEQ_EMBEDDED(web_index_html)
RIDGEQ_EMBEDDED(web_style_css)
RIDGEQ_EMBEDDED(web_app_js)
RIDGEQ_EMBEDDED(web_camera_js)
RIDGEQ_EMBEDDED(web_cards_js)
RIDGEQ_EMBEDDED(web_openapi_json)

namespace ridgeq::service {

namespace {

constexpr std::string_view kScorePath = "/v1/score";
constexpr std::string_view kPreparePath = "/v1/prepare";

Reply embedded(std::string_view type, Bytes bytes) { return {200, type, {bytes.begin(), bytes.end()}}; }

template <typename T>
T one_of(const std::string& name, const std::string& value, const std::map<std::string, T>& choices) {
  if (const auto choice = choices.find(lower_case(value)); choice != choices.end()) return choice->second;
  std::vector<std::string> words;
  for (const auto& [word, meaning] : choices) words.push_back(word);
  throw Error(fmt::format("give {} as one of {}", name, fmt::join(words, ", ")));
}

template <typename Choice>
std::map<std::string, std::optional<Choice>> named(std::map<std::string, std::optional<Choice>> choices = {}) {
  for (int value = 0; const char* name : names_of(Choice{})) choices[name] = static_cast<Choice>(value++);
  return choices;
}

template <typename Number>
Number number(const std::string& name, const std::string& value) {
  Number parsed{};
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), parsed);
  if (error != std::errc() || end != value.data() + value.size()) throw Error(fmt::format("give {} as a number", name));
  return parsed;
}

// Never a path: a client must not make the service open files.
const std::map<std::string, Model>& built_in_models() {
  static const std::map<std::string, Model> models = [] {
    std::map<std::string, Model> all;
    for (const std::string& each : Model::built_in_names()) all.emplace(each, Model::built_in(each));
    return all;
  }();
  return models;
}

bool flag(const std::string& name, const std::string& value) {
  return one_of<bool>(name, value, {{"true", true}, {"1", true}, {"false", false}, {"0", false}});
}

}  // namespace

Reply error_reply(unsigned status, std::string_view message) {
  const nlohmann::json body{{"error", message}};
  return {.status = status, .body = body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n'};
}

std::optional<Reply> document(std::string_view path) {
  constexpr std::string_view kScript = "text/javascript; charset=utf-8";
  if (path == "/") return embedded("text/html; charset=utf-8", embedded::web_index_html());
  if (path == "/style.css") return embedded("text/css; charset=utf-8", embedded::web_style_css());
  if (path == "/app.js") return embedded(kScript, embedded::web_app_js());
  if (path == "/camera.js") return embedded(kScript, embedded::web_camera_js());
  if (path == "/cards.js") return embedded(kScript, embedded::web_cards_js());
  if (path == "/openapi.json") return embedded("application/json", embedded::web_openapi_json());
  if (path == "/health") return Reply{.body = "{\"status\":\"ok\"}\n"};
  return std::nullopt;
}

bool takes_images(std::string_view path) { return path == kScorePath || path == kPreparePath; }

Job::Job(std::string_view path, const Query& query, Model model, std::int64_t max_pixels) : model_(std::move(model)) {
  options_.keep_print = path == kPreparePath;
  options_.max_pixels = max_pixels;
  for (const auto& [name, value] : query) set(name, value);
  check(options_);
}

void Job::set(const std::string& name, const std::string& value) {
  if (name == "file") {
    file_ = value;
  } else if (name == "model") {
    model_ = one_of(name, value, built_in_models());
  } else if (name == "input") {
    options_.input = one_of(name, value, named<Input>({{"auto", std::nullopt}}));
  } else if (name == "hand") {
    options_.hand = one_of(name, value, named<Hand>());
  } else if (name == "measures") {
    options_.measures = flag(name, value);
  } else if (name == "mirrored") {
    options_.mirrored = flag(name, value);
  } else if (name == "min_score") {
    options_.min_score = number<int>(name, value);
  } else if (name == "ppi") {
    options_.ppi = number<double>(name, value);
  } else if (name == "position") {
    options_.position = number<int>(name, value);
  } else {
    throw Error(fmt::format("there is no parameter {}; /openapi.json lists them", name));
  }
}

// Each print is encoded as it comes, so that a file of many pages never has more than one in memory.
void Job::add_rows(const std::string& name, Bytes file, Rows& rows) const {
  const ResultWriter writer(ResultFormat::json, model_, options_.measures, options_.keep_print);
  assess_each(file, model_, options_, [&](const Assessment& assessment) {
    rows.json.append(rows.json.empty() ? "[" : ",").append(writer.row(name, assessment));
    if (assessment.was_read()) rows.status = 200;
    if (!rows.status) rows.status = assessment.status == Status::too_large ? 413 : 422;
  });
}

Reply Job::run(Bytes file) const {
  Rows rows;
  add_rows(file_.value_or("-"), file, rows);
  return {.status = *rows.status, .body = std::move(rows.json) + "]\n"};
}

Reply Job::run(const Form& form) {
  for (const auto& [name, value] : form.parameters) set(name, value);
  check(options_);
  Rows rows;
  for (const auto& [name, bytes] : form.files) add_rows(file_.value_or(name), bytes, rows);
  return {.status = *rows.status, .body = std::move(rows.json) + "]\n"};
}

}  // namespace ridgeq::service
