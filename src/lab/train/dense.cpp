#include "lab/train/dense.hpp"

namespace ridgeq::train {

nn::DenseNetwork fresh_network(synth::Random random, const Rows& rows, std::size_t units, std::size_t outputs) {
  constexpr double kLeastDeviation = 1e-3;
  const std::size_t inputs = rows.front().size();
  const auto count = static_cast<double>(rows.size());
  nn::DenseNetwork network;
  for (std::size_t i = 0; i < inputs; ++i) {
    double sum = 0;
    double squares = 0;
    for (const std::span<const float> row : rows) {
      sum += row[i];
      squares += row[i] * row[i];
    }
    const double variance = std::max(squares / count - sum * sum / (count * count), 0.0);
    network.means.push_back(static_cast<float>(sum / count));
    network.deviations.push_back(static_cast<float>(std::sqrt(variance) + kLeastDeviation));
  }
  network.hidden.resize((inputs + 1) * units);
  for (float& weight : network.hidden) weight = random.normal(0, 1 / std::sqrt(static_cast<float>(inputs)));
  network.last.resize(outputs * network.row());
  return network;
}

void rescale(nn::DenseNetwork& network, double gain, double offset) {
  for (float& weight : network.last) weight *= static_cast<float>(gain);
  network.last.back() += static_cast<float>(offset);
}

void fit_dense(nn::DenseNetwork& network, const DenseSchedule& schedule, const std::function<Rows()>& draw,
               const Loss& loss, std::vector<Parameters>* parameters) {
  std::vector<Parameters> own;
  std::vector<Parameters>& groups = parameters != nullptr ? *parameters : own;
  constexpr std::array kLayers{&nn::DenseNetwork::hidden, &nn::DenseNetwork::last};
  const std::size_t first = groups.size();
  for (const auto layer : kLayers) groups.push_back({network.*layer, schedule.rate});
  descend(groups, schedule.steps, [&](int) {
    const nn::Network layers = network.network();
    std::vector<nn::Layer> gradient = Backpropagation(layers).gradient(network.standardised(draw()), loss);
    const std::vector<float*> places = network.places_in(gradient);
    auto place = places.begin();
    for (std::size_t n = 0; n < kLayers.size(); ++n) {
      Parameters& group = groups[first + n];
      for (std::size_t i = 0; i < group.weights.size(); ++i) {
        const float anchor = schedule.anchor != nullptr ? (schedule.anchor->*kLayers[n])[i] : 0;
        group.gradient[i] = **place++ + schedule.pull * (group.weights[i] - anchor);
      }
    }
  });
}

nn::DenseNetwork learn_classifier(synth::Random random, const Rows& positives, const Rows& negatives,
                                  const ClassifierDesign& design) {
  constexpr int kBatch = 128;
  Rows all = positives;
  all.insert(all.end(), negatives.begin(), negatives.end());
  nn::DenseNetwork network = fresh_network(random.fork(), all, design.units, 1);
  const auto is_positive = [&](int i) { return i % design.negative_in != 0 || negatives.empty(); };
  const auto draw = [&] {
    Rows batch;
    for (int i = 0; i < kBatch; ++i) {
      const Rows& rows = is_positive(i) ? positives : negatives;
      batch.push_back(rows[random.bits() % rows.size()]);
    }
    return batch;
  };
  fit_dense(network, design.schedule, draw, [&](nn::Tensor& odds) {
    for (int i = 0; i < kBatch; ++i)
      *odds.at(i, 0) = (nn::logistic(*odds.at(i, 0)) - (is_positive(i) ? 1.F : 0.F)) / kBatch;
  });
  return network;
}

}  // namespace ridgeq::train
