/* driver MODEL FILE...: a line for each finger of binary PGM prints at 500 ppi, and of PPM photos.
 * It uses only the scoring core. */
#include <ridgeq/ridgeq.h>
#include <stdio.h>
#include <stdlib.h>

static void require(int condition, const char* problem) {
  if (condition) return;
  fprintf(stderr, "%s\n", problem);
  abort();
}

static void check(const ridgeq_error* error) { require(!error, error ? ridgeq_error_message(error) : ""); }

static uint8_t* read_pixels(const char* path, ridgeq_frame* frame) {
  FILE* file = fopen(path, "rb");
  int kind = 0;
  require(file && fscanf(file, "P%d %d %d 255%*c", &kind, &frame->width, &frame->height) == 3, path);
  frame->format = kind == 5 ? RIDGEQ_GREY : RIDGEQ_RGB;
  const size_t size = (size_t)frame->width * (size_t)frame->height * (kind == 5 ? 1 : 3);
  uint8_t* pixels = malloc(size);
  require(pixels && fread(pixels, size, 1, file) == 1, path);
  fclose(file);
  return pixels;
}

static void print(const char* path, const ridgeq_result* finger) {
  printf("%s,%d,", path, ridgeq_result_score(finger));
  for (size_t i = 0; ridgeq_result_feedback(finger, i); ++i) printf("%s ", ridgeq_result_feedback(finger, i));
  size_t count = 0;
  const double* measures = ridgeq_result_measures(finger, &count);
  for (size_t i = 0; i < count; ++i) printf(",%.17g", measures[i]);
  putchar('\n');
}

int main(int argc, char** argv) {
  require(argc > 2, "usage: driver MODEL FILE...");
  ridgeq_model* model = NULL;
  ridgeq_options* options = NULL;
  check(ridgeq_model_open(argv[1], NULL, &model));
  check(ridgeq_options_new(&options));
  ridgeq_options_keep_measures(options, 1);
  ridgeq_options_set_ppi(options, 500);
  for (int file = 2; file < argc; ++file) {
    ridgeq_frame frame = {0};
    uint8_t* pixels = read_pixels(argv[file], &frame);
    frame.planes[0] = pixels;
    ridgeq_options_set_input(options, frame.format == RIDGEQ_GREY ? RIDGEQ_INPUT_PRINT : RIDGEQ_INPUT_PHOTO);
    ridgeq_results* results = NULL;
    check(ridgeq_assess_frame(model, &frame, options, &results));
    for (size_t i = 0; i < ridgeq_results_count(results); ++i) print(argv[file], ridgeq_results_at(results, i));
    ridgeq_results_free(results);
    free(pixels);
  }
  ridgeq_options_free(options);
  ridgeq_model_free(model);
  return 0;
}
