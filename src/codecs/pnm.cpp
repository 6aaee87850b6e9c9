// Netpbm's PBM, PGM and PPM, as text (P1 to P3) or binary (P4 to P6), and PAM (P7).

#include <charconv>

#include "codecs/bytes.hpp"
#include "codecs/canvas.hpp"
#include "codecs/formats.hpp"

namespace ridgeq::codecs {
namespace {

constexpr std::string_view kWhitespace = " \t\r\n\v\f";
constexpr std::string_view kWordEnds = " \t\r\n\v\f#";

class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) {}

  std::string_view next(std::size_t longest = std::string_view::npos) {
    for (skip_to(rest_.find_first_not_of(kWhitespace)); rest_[0] == '#';
         skip_to(rest_.find_first_not_of(kWhitespace))) {
      skip_to(rest_.find_first_of("\r\n"));
    }
    const std::string_view start = rest_.substr(0, longest);
    const std::string_view word = start.substr(0, start.find_first_of(kWordEnds));
    rest_.remove_prefix(word.size());
    return word;
  }

  int number(std::size_t longest = std::string_view::npos) {
    const std::string_view word = next(longest);
    int value = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
    require(error == std::errc() && end == word.end() && value >= 0, "a number that is none");
    return value;
  }

  /// Bytes after the one space that ends the header.
  std::size_t raster_size() {
    skip_to(rest_.starts_with('#') ? rest_.find_first_of("\r\n") : 0);
    return rest_.size() - 1;
  }

 private:
  void skip_to(std::size_t position) {
    if (position >= rest_.size()) cut_off();
    rest_.remove_prefix(position);
  }

  std::string_view rest_;
};

struct PnmHeader {
  int width = 0;
  int height = 0;
  SampleLayout layout;
};

PnmHeader read_pam_header(Words& words) {
  PnmHeader header;
  for (std::string_view key = words.next(); key != "ENDHDR"; key = words.next()) {
    if (key == "WIDTH") header.width = words.number();
    if (key == "HEIGHT") header.height = words.number();
    if (key == "DEPTH") header.layout.channels = words.number();
    if (key == "MAXVAL") header.layout.maximum = words.number();
    if (key == "TUPLTYPE" && words.next().starts_with("CMYK")) unsupported("PAM in CMYK");
  }
  return header;
}

}  // namespace

bool is_pnm(Bytes file) {
  return file.size() > 2 && file[0] == 'P' && file[1] >= '1' && file[1] <= '7' &&
         kWordEnds.find(static_cast<char>(file[2])) != std::string_view::npos;
}

void read_pnm(Bytes file, Decoding& decoding, Capture& capture) {
  const int kind = file[1] - '0';
  const bool bitmap = kind == 1 || kind == 4;
  Words words(as_text(file.subspan(2)));
  const auto [width, height, layout] =
      kind == 7
          ? read_pam_header(words)
          : PnmHeader{words.number(), words.number(), {kind % 3 == 0 ? 3 : 1, bitmap ? 1 : words.number(), bitmap}};
  require(layout.channels >= 1 && layout.channels <= 4 && layout.maximum >= 1 && layout.maximum <= 0xFFFF, "the depth");

  Canvas canvas(decoding, width, height, layout);
  if (kind >= 4) {
    canvas.set_packed_rows(file.last(words.raster_size()), bitmap ? 1 : layout.maximum < 256 ? 8 : 16);
  } else {
    std::vector<std::uint16_t> row(std::size_t{1} * width * layout.channels);
    for (int y = 0; y < height; ++y) {
      for (std::uint16_t& sample : row) {
        const int value = bitmap ? words.number(1) : words.number();
        require(value <= layout.maximum, "a pixel outside its range");
        sample = value;
      }
      canvas.set_row(y, row.data());
    }
  }
  canvas.finish(capture);
}

}  // namespace ridgeq::codecs
