#include <algorithm>
#include <cmath>
#include <numeric>

#include "lab/synth/random.hpp"
#include "lab/train/qmf/weighting.hpp"

namespace ridgeq::train {
namespace {

constexpr int kPopulation = 400;  // A small one flattens into a few dimensions, and stalls there.
constexpr int kMostGenerations = 5000;
constexpr int kTournament = 4;
constexpr double kConverged = 1e-10;  // The range of fitness in the population.

struct Individual {
  /// Only the weights' direction counts, so they are kept at length 1.
  Individual(std::vector<double> weights, const Correlations& correlations) : genes(std::move(weights)) {
    const double length = std::sqrt(std::inner_product(genes.begin(), genes.end(), genes.begin(), 0.0));
    for (double& gene : genes) gene /= length;
    fitness = correlations.pearson(genes);
  }

  std::vector<double> genes;
  double fitness;
};

using Population = std::vector<Individual>;

const Individual& anyone(const Population& population, synth::Random& random) {
  return population[random.integer(0, kPopulation - 1)];
}

const Individual& tournament_winner(const Population& population, synth::Random& random) {
  const Individual* winner = &anyone(population, random);
  for (int round = 1; round < kTournament; ++round) {
    const Individual& rival = anyone(population, random);
    if (rival.fitness > winner->fitness) winner = &rival;
  }
  return *winner;
}

/// Crossover blends the parents. Mutation adds a part of the difference between two others, in place of the usual
/// noise on single genes: the features are so alike that the fit weights lie along a narrow, slanted ridge, and the
/// population's own spread follows it.
std::vector<double> offspring(const Individual& parent, const Population& population, synth::Random& random) {
  const Individual& mate = tournament_winner(population, random);
  const Individual& from = anyone(population, random);
  const Individual& to = anyone(population, random);
  const double blend = random.uniform(0, 0.5F), mutation = random.uniform(0.5F, 0.9F);
  std::vector<double> genes = parent.genes;
  for (std::size_t k = 0; k < genes.size(); ++k) {
    genes[k] += blend * (mate.genes[k] - genes[k]) + mutation * (to.genes[k] - from.genes[k]);
  }
  return genes;
}

}  // namespace

std::vector<double> evolve_weights(const Correlations& correlations, std::uint64_t seed) {
  synth::Random random(seed);
  Population population;
  while (std::ssize(population) < kPopulation) {
    std::vector<double> genes(correlations.size());
    for (double& gene : genes) gene = random.within(1);
    population.emplace_back(std::move(genes), correlations);
  }
  for (int generation = 0; generation < kMostGenerations; ++generation) {
    // A child can displace only its own parent, which keeps the population varied and never loses the best.
    for (Individual& parent : population) {
      Individual child(offspring(parent, population, random), correlations);
      if (child.fitness > parent.fitness) parent = std::move(child);
    }
    const auto [worst, best] = std::ranges::minmax_element(population, {}, &Individual::fitness);
    if (best->fitness - worst->fitness < kConverged) break;
  }
  return std::ranges::max_element(population, {}, &Individual::fitness)->genes;
}

}  // namespace ridgeq::train
