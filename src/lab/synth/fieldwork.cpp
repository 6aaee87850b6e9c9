#include "lab/synth/fieldwork.hpp"

#include "lab/synth/card.hpp"

namespace ridgeq::synth {
namespace {

/// Mostly near 0, and now and then up to 1.
float seldom(Random& random, float power) { return std::pow(random.uniform(), power); }

}  // namespace

Site make_site(Random random) {
  Site site{make_scanner(random.fork())};
  site.scanner.scale *= random.log_uniform(0.93F, 1.17F);
  site.scanner.bias -= random.uniform(0, 0.25F);
  site.scanner.blur *= random.uniform(0.6F, 1.05F);
  site.scanner.speckle *= random.uniform(0.5F, 1.1F);
  site.misplacement = random.uniform(5, 42);
  const float variety = random.uniform();
  site.dragging = mix(0.1F, 0.5F, variety) * random.uniform(0.7F, 1.3F);
  site.firmness = mix(0.12F, 0.45F, variety);
  site.dampness = mix(0.08F, 0.3F, variety) * random.uniform(0.7F, 1.3F);
  site.uses_cards = site.scanner.sensor == Sensor::ink || random.chance(0.1F);
  if (site.uses_cards) {
    site.scanner = make_scanner(random.fork(), Sensor::ink);
    site.scanner.size = {random.integer(260, 480), random.integer(340, 600)};  // From a plain print to a rolled one.
    site.scanner.speckle *= random.uniform(0.4F, 1);
    site.misplacement *= 1.6F;
  }
  return site;
}

Subject make_subject(Random random, const Site& site, const Master& master) {
  const float age = seldom(random, 2);
  Subject subject{site, aged(random.fork(), master, age)};
  subject.master.centre += cv::Point2f{random.normal(0, 14), random.normal(-12, 24)};
  subject.firmness = random.normal(0.08F, 0.22F);
  subject.dampness = random.normal(0.06F - 0.2F * age, 0.19F);
  subject.wear = 0.65F * seldom(random, 6) + 0.1F * age;
  subject.creases = 0.35F * age + 0.3F * seldom(random, 2);
  subject.sweat = random.chance(0.25F) ? random.uniform(0.1F, 0.8F) : 0;
  return subject;
}

Print press_at_site(Random random, const Subject& subject) {
  const Site& site = subject.site;
  const int luck = cvRound(100 - 70 * seldom(random, 4));
  PrintCauses causes = print_causes(random.fork(), luck);
  const float dampness = random.normal(subject.dampness, site.dampness) + 0.6F * (causes.wet - causes.dry);
  const float firmness = random.normal(subject.firmness, site.firmness);
  causes.wet = saturate(dampness);
  causes.dry = saturate(-dampness);
  causes.hard_press = saturate(firmness);
  causes.light_press = saturate(-0.7F * firmness);
  causes.wear = subject.wear;
  causes.creases = saturate(subject.creases - 0.2F * firmness);
  causes.rotation = std::abs(random.normal(0, 0.1F + site.misplacement / 250));
  // Moist or firmly pressed skin sticks to the glass and is dragged, where dry skin slides.
  causes.distortion = site.dragging * saturate(0.5F + 0.7F * (firmness + dampness)) * random.uniform(0.3F, 2.6F);
  const bool sweats = subject.sweat > 0 || random.chance(0.06F);
  const float drops = sweats ? saturate(random.normal(std::max(subject.sweat, 0.4F) + 0.3F * dampness, 0.2F)) : 0;

  Master placed = subject.master;
  placed.centre += site.misplacement * cv::Point2f{random.normal(0, 0.8F), random.normal()};
  Print print = take_print(random.fork(), placed, site.scanner, {.causes = causes, .drops = drops});
  if (site.uses_cards)
    print.image = on_card(random.fork(), print.image, print.mask, std::min(site.scanner.paper, 255.F));
  return print;
}

}  // namespace ridgeq::synth
