/* Reads NV21 frames of 840 x 1120 pixels from standard input, and tells each finger's best. */
#include <ridgeq/ridgeq.h>
#include <stdio.h>

enum { kWidth = 840, kHeight = 1120 };
static uint8_t pixels[kWidth * kHeight * 3 / 2];

int main(void) {
  const ridgeq_frame frame = {.format = RIDGEQ_NV21, .width = kWidth, .height = kHeight, .planes = {pixels}};
  ridgeq_model* model = NULL;
  ridgeq_best* best = NULL;
  ridgeq_results* results = NULL;

  ridgeq_error* error = ridgeq_model_open("default", NULL, &model);
  if (!error) error = ridgeq_best_new(model, NULL, &best);
  while (!error && fread(pixels, sizeof pixels, 1, stdin) == 1) error = ridgeq_best_add(best, &frame, NULL);
  if (!error) error = ridgeq_best_results(best, &results);

  for (size_t i = 0; !error && i < ridgeq_results_count(results); ++i) {
    const ridgeq_result* finger = ridgeq_results_at(results, i);
    printf("score %d in frame %zu\n", ridgeq_result_score(finger), ridgeq_result_frame(finger));
    if (ridgeq_result_advice(finger, 0)) puts(ridgeq_result_advice(finger, 0));
  }

  const int status = error ? ridgeq_error_code(error) : 0;
  if (error) fprintf(stderr, "%s\n", ridgeq_error_message(error));
  ridgeq_error_free(error);
  ridgeq_results_free(results);
  ridgeq_best_free(best);
  ridgeq_model_free(model);
  return status;
}
