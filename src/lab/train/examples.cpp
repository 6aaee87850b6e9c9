#include "lab/train/examples.hpp"

#include "core/contactless/prepare/prepare.hpp"
#include "opencv/convert.hpp"

namespace ridgeq::train {

std::vector<float> measure(const measures::Selection& selection, GreyView print, const measures::PhotoParts& photo) {
  measures::Sample sample(print, photo);
  const std::vector<double> values = selection.measure(sample).values;
  return {values.begin(), values.end()};
}

std::vector<float> measure(const measures::Selection& selection, const synth::Photo& photo, Preparation preparation) {
  const prepare::FingertipPrint prepared = prepare::make_print(photo.image.view(), photo.fingertip, preparation);
  return measure(selection, prepared.print, sample_of(prepared).photo());
}

std::vector<float> measure(const measures::Selection& selection, const synth::Print& print) {
  return measure(selection, grey_view(print.image));
}

Split split_by_finger(std::span<const Example> examples) {
  Split split;
  for (const Example& example : examples)
    (example.finger % 4 == 0 ? split.validation : split.training).push_back(example);
  return split;
}

}  // namespace ridgeq::train
