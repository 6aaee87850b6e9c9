/* driver MODEL FILE...: a line for each finger of binary PGM and PPM files, with its score and feedback, hashes of its
 * print, outline and ridge map, and its score against the finger before. It uses only the core. */
#include <ridgeq/ridgeq.h>
#include <stdio.h>
#include <stdlib.h>

static void require(int condition, const char* problem) {
  if (condition) return;
  fprintf(stderr, "%s\n", problem);
  abort();
}

static void check(const ridgeq_error* error) { require(!error, error ? ridgeq_error_message(error) : ""); }

static ridgeq_model* open_model(const char* name) {
  static uint8_t bytes[4 << 20];
  ridgeq_model* model = NULL;
  FILE* file = fopen(name, "rb");
  check(file ? ridgeq_model_from_memory(bytes, fread(bytes, 1, sizeof bytes, file), &model)
             : ridgeq_model_open(name, NULL, &model));
  if (file) fclose(file);
  return model;
}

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

/* FNV-1a. */
static void print_hash(const void* data, size_t size) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const uint8_t*)data)[i]) * 16777619U;
  printf(" %08x", (unsigned)hash);
}

static void print_finger(const ridgeq_result* finger, ridgeq_template** earlier) {
  for (size_t i = 0; ridgeq_result_feedback(finger, i); ++i) printf(" %s", ridgeq_result_feedback(finger, i));
  const ridgeq_frame print = ridgeq_result_print(finger);
  print_hash(print.planes[0], (size_t)print.width * (size_t)print.height);
  size_t points = 0;
  const float* outline = ridgeq_result_outline(finger, &points);
  print_hash(outline, 2 * points * sizeof(float));
  const ridgeq_grid grid = ridgeq_result_grid(finger);
  for (int layer = 0; layer <= RIDGEQ_LAYER_CONFIDENCE; ++layer)
    print_hash(ridgeq_result_layer(finger, layer), (size_t)grid.columns * (size_t)grid.rows * sizeof(float));

  ridgeq_template* own = NULL;
  double score = 0;
  check(ridgeq_template_of_result(finger, &own));
  if (*earlier) check(ridgeq_template_compare(own, *earlier, &score));
  printf(" %.17g", score);
  ridgeq_template_free(*earlier);
  *earlier = own;
}

int main(int argc, char** argv) {
  require(argc > 2, "usage: driver MODEL FILE...");
  ridgeq_model* model = open_model(argv[1]);
  ridgeq_options* options = NULL;
  ridgeq_template* earlier = NULL;
  check(ridgeq_options_new(&options));
  ridgeq_options_keep_print(options, 1);
  ridgeq_options_keep_ridge_map(options, 1);
  for (int file = 2; file < argc; ++file) {
    ridgeq_frame frame = {0};
    uint8_t* pixels = read_pixels(argv[file], &frame);
    frame.planes[0] = pixels;
    ridgeq_results* results = NULL;
    check(ridgeq_assess_frame(model, &frame, options, &results));
    for (size_t i = 0; i < ridgeq_results_count(results); ++i) {
      const ridgeq_result* finger = ridgeq_results_at(results, i);
      printf("%s %d", argv[file], ridgeq_result_score(finger));
      if (ridgeq_result_status(finger) == RIDGEQ_STATUS_OK) print_finger(finger, &earlier);
      putchar('\n');
    }
    ridgeq_results_free(results);
    free(pixels);
  }
  ridgeq_template_free(earlier);
  ridgeq_options_free(options);
  ridgeq_model_free(model);
  return 0;
}
