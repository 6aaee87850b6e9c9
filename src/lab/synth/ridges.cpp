#include "lab/synth/ridges.hpp"

#include <array>
#include <opencv2/core.hpp>

namespace ridgeq::synth {
namespace {

// Whole numbers throughout, so that the pattern, which is chaotic, does not depend on the order of the sums.
constexpr int kRadius = 5;
constexpr int kRows = 2 * kRadius + 1;
constexpr int kColumns = 16;  // Padded with zeros to whole vectors.
constexpr int kAngles = 48;
constexpr int kPeriods = 14;
constexpr float kShortestPeriod = 3.4F;
constexpr float kPeriodStep = 0.25F;
constexpr int kUnitBits = 12;
constexpr int kCrest = 1 << 10;
constexpr int kRounds = 14;

using Kernel = std::array<std::array<std::int16_t, kColumns>, kRows>;

/// Without response to a flat field, and with a gain of 1 for its own wave.
Kernel gabor(float angle, float period) {
  cv::Mat1f window(kRows, kRows);
  cv::Mat1f wave(kRows, kRows);
  const float sigma = std::min(0.5F * period, 2.5F);
  for (int y = -kRadius; y <= kRadius; ++y) {
    for (int x = -kRadius; x <= kRadius; ++x) {
      const float across = static_cast<float>(y) * std::cos(angle) - static_cast<float>(x) * std::sin(angle);
      window(y + kRadius, x + kRadius) = std::exp(-static_cast<float>(x * x + y * y) / (2 * sigma * sigma));
      wave(y + kRadius, x + kRadius) = std::cos(2 * kPi * across / period);
    }
  }
  const cv::Mat1f weights = window.mul(wave - window.dot(wave) / cv::sum(window)[0]);
  Kernel kernel{};
  cv::Mat1s taps(kRows, kRows, kernel[0].data(), sizeof kernel[0]);
  weights.convertTo(taps, CV_16S, (1 << kUnitBits) / weights.dot(wave));
  return kernel;
}

const Kernel& kernel_for(float angle, float period) {
  static const std::vector<Kernel> bank = [] {
    std::vector<Kernel> kernels;
    for (int p = 0; p < kPeriods; ++p) {
      for (int a = 0; a < kAngles; ++a) {
        kernels.push_back(
            gabor(kPi * static_cast<float>(a) / kAngles, kShortestPeriod + kPeriodStep * static_cast<float>(p)));
      }
    }
    return kernels;
  }();
  const int p = std::clamp(cvRound((period - kShortestPeriod) / kPeriodStep), 0, kPeriods - 1);
  return bank[p * kAngles + cvRound(angle * kAngles / kPi) % kAngles];
}

constexpr int kStride = Master::kWidth / 2 + kColumns;

int respond(const std::int16_t* corner, const Kernel& kernel) {
  int sum = 0;
  for (int y = 0; y < kRows; ++y) {
#pragma GCC unroll 1  // Left whole, the loop becomes vector dot products.
    for (int x = 0; x < kColumns; ++x) sum += corner[y * kStride + x] * kernel[y][x];
  }
  return sum >> kUnitBits;
}

/// How often the wave's phase turns on the way round the four pixels from `corner`: 1 or -1 at a minutia, else 0.
int winding(const cv::Mat1f& ridges, cv::Point corner, cv::Point2f across) {
  const auto quadrant = [&](cv::Point at) {
    const cv::Point2f slope(ridges(at.y, at.x + 1) - ridges(at.y, at.x - 1),
                            ridges(at.y + 1, at.x) - ridges(at.y - 1, at.x));
    return cv::Point2f(ridges(at), slope.dot(across));
  };
  const std::array<cv::Point2f, 4> phases{quadrant(corner), quadrant(corner + cv::Point(1, 0)),
                                          quadrant(corner + cv::Point(1, 1)), quadrant(corner + cv::Point(0, 1))};
  int turns = 0;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const cv::Point2f from = phases[i];
    const cv::Point2f to = phases[(i + 1) % phases.size()];
    if (from.y <= 0 && to.y > 0 && from.cross(to) > 0) ++turns;
    if (from.y > 0 && to.y <= 0 && from.cross(to) < 0) --turns;
  }
  return turns;
}

}  // namespace

cv::Mat1f grow_ridges(Random random, const Flow& flow) {
  const cv::Size size = flow.orientation.size();
  std::vector<const Kernel*> kernels;
  kernels.reserve(size.area());
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) kernels.push_back(&kernel_for(flow.orientation(y, x), flow.period(y, x)));
  }

  cv::Mat1s field(size.height + 2 * kRadius, kStride, std::int16_t{0});
  cv::Mat1s inside = field(cv::Rect({kRadius, kRadius}, size));
  for (int seeds = random.integer(600, 2500); seeds > 0; --seeds) {
    inside(cv::Point{random.integer(0, size.width - 1), random.integer(0, size.height - 1)}) = kCrest;
  }

  cv::Mat1s response(size);
  for (int round = 0; round < kRounds; ++round) {
    const Kernel* const* kernel = kernels.data();
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x)
        response(y, x) = static_cast<std::int16_t>(respond(&field(y, x), **kernel++));
    }
    for (int y = 0; y < size.height; ++y) {
      const std::int16_t* from = response[y];
      std::int16_t* to = inside[y];
      for (int x = 0; x < size.width; ++x) to[x] = static_cast<std::int16_t>(std::clamp(4 * from[x], -kCrest, kCrest));
    }
  }
  cv::Mat1f ridges;
  response.convertTo(ridges, CV_32F, 0.85 / kCrest);
  return ridges;
}

std::vector<Landmark> find_minutiae(const cv::Mat1f& ridges, const Flow& flow) {
  cv::Mat1f along_x;
  cv::Mat1f along_y;
  cv::polarToCart(cv::noArray(), flow.orientation, along_x, along_y);

  std::vector<Landmark> minutiae;
  for (int y = kRadius; y < ridges.rows - kRadius; ++y) {
    for (int x = kRadius; x < ridges.cols - kRadius; ++x) {
      if (std::abs(ridges(y, x) + ridges(y + 1, x + 1)) + std::abs(ridges(y + 1, x) + ridges(y, x + 1)) > 2) continue;
      const cv::Point2f along(along_x(y, x), along_y(y, x));
      const int turns = winding(ridges, {x, y}, {-along.y, along.x});
      if (turns == 0) continue;
      // The side with one line more. That line is a ridge at an ending, and a valley at a bifurcation.
      const cv::Point2f direction = along * static_cast<float>(-turns);
      const cv::Point2f at(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F);
      const float extra_line = ridges(cv::Point(at + 2 * direction)) + ridges(cv::Point(at + 3 * direction));
      const Landmark minutia{2 * at + cv::Point2f(0.5F, 0.5F), direction,
                             extra_line > 0 ? Landmark::Feature::ending : Landmark::Feature::bifurcation};
      // Two that face each other within half a period are a dent in one ridge.
      const auto twin = std::ranges::find_if(
          minutiae, [&](const Landmark& other) { return cv::norm(other.at - minutia.at) < flow.period(y, x); });
      if (twin == minutiae.end()) {
        minutiae.push_back(minutia);
      } else if (twin->direction.dot(direction) < 0) {
        minutiae.erase(twin);
      }
    }
  }
  return minutiae;
}

}  // namespace ridgeq::synth
