#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "ridgeq/assess.hpp"
#include "ridgeq/model.hpp"

namespace ridgeq::service {

struct Reply {
  unsigned status = 200;
  std::string_view type = "application/json";
  std::string body;
};

/// `{"error": message}`.
Reply error_reply(unsigned status, std::string_view message);

/// What a GET of `path` gives, if there is such a thing: the page, the API's description, or the health check.
std::optional<Reply> document(std::string_view path);

bool takes_images(std::string_view path);

using Query = std::multimap<std::string, std::string>;

/// What a multipart form holds.
struct Form {
  struct Upload {
    std::string name;
    std::vector<std::uint8_t> bytes;
  };

  std::vector<Upload> files;
  Query parameters;
};

/// A request to assess a file, before its bytes have come.
class Job {
 public:
  /// Throws Error for a query that makes no sense.
  Job(std::string_view path, const Query& query, Model model, std::int64_t max_pixels);

  [[nodiscard]] Reply run(Bytes file) const;
  /// Throws Error for parameters that make no sense.
  Reply run(const Form& form);

 private:
  /// The rows so far.
  struct Rows {
    std::string json;
    std::optional<unsigned> status;
  };

  void set(const std::string& name, const std::string& value);
  void add_rows(const std::string& name, Bytes file, Rows& rows) const;

  Model model_;
  AssessOptions options_;
  std::optional<std::string> file_;
};

}  // namespace ridgeq::service
