/* ridgeq for C, and for every language that can call C.
 *
 * - A function that can fail returns NULL, or an error for the caller to free. What it would have made is then NULL.
 *   An unusable capture is no error: it gives a result with a status.
 * - Every ..._free takes NULL. A function that cannot fail needs handles that are not NULL.
 * - Strings and arrays belong to the handle that they came from.
 * - There is no global state. Threads may share a handle while they use it only as const.
 * - Later releases add functions and constants, and change none. */
#ifndef RIDGEQ_RIDGEQ_H
#define RIDGEQ_RIDGEQ_H

#include <stddef.h>
#include <stdint.h>

#include "ridgeq/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ridgeq_error ridgeq_error;
typedef struct ridgeq_model ridgeq_model;
typedef struct ridgeq_options ridgeq_options;
typedef struct ridgeq_results ridgeq_results; /* One result for each finger, or one that says why there is none. */
typedef struct ridgeq_result ridgeq_result;
typedef struct ridgeq_best ridgeq_best;
typedef struct ridgeq_minutiae ridgeq_minutiae;
typedef struct ridgeq_template ridgeq_template;
typedef struct ridgeq_nfiq2 ridgeq_nfiq2;

/* Such as "0.1.0". */
RIDGEQ_API const char* ridgeq_version(void);

/* Errors */

enum {
  RIDGEQ_ERROR_INVALID = 1, /* Misuse, or a model that cannot be used. */
  RIDGEQ_ERROR_MEMORY = 2,
  RIDGEQ_ERROR_INTERNAL = 3
};

RIDGEQ_API int ridgeq_error_code(const ridgeq_error* error);
RIDGEQ_API const char* ridgeq_error_message(const ridgeq_error* error);
RIDGEQ_API void ridgeq_error_free(ridgeq_error* error);

/* Models */

/* A built-in model's name, or the path of a model file or of one of NFIQ 2's; NULL is "default".
 * A build of the core alone takes only names. `edition` is NULL, or "2.2" or "2.3" for an NFIQ 2 model that does not
 * say. */
RIDGEQ_API ridgeq_error* ridgeq_model_open(const char* name_or_path, const char* edition, ridgeq_model** model);

/* The bytes of a model file. They are not needed afterwards. */
RIDGEQ_API ridgeq_error* ridgeq_model_from_memory(const uint8_t* file, size_t size, ridgeq_model** model);

RIDGEQ_API const char* ridgeq_model_name(const ridgeq_model* model);

/* For one kind of input, RIDGEQ_INPUT_PHOTO or RIDGEQ_INPUT_PRINT: the version of the model that scores it, and the
 * lowest score that it accepts. That is -1 where it has no threshold, or is for the other kind. */
RIDGEQ_API const char* ridgeq_model_version(const ridgeq_model* model, int input);
RIDGEQ_API int ridgeq_model_threshold(const ridgeq_model* model, int input);
/* The name of a value of ridgeq_result_measures; NULL past the last. */
RIDGEQ_API const char* ridgeq_model_measure_name(const ridgeq_model* model, size_t index);

RIDGEQ_API void ridgeq_model_free(ridgeq_model* model);

/* Options. Wherever they are taken, NULL stands for the defaults. Their values are checked there. */

enum { RIDGEQ_INPUT_UNKNOWN = 0, RIDGEQ_INPUT_PHOTO = 1, RIDGEQ_INPUT_PRINT = 2 };
enum { RIDGEQ_HAND_UNKNOWN = 0, RIDGEQ_HAND_LEFT = 1, RIDGEQ_HAND_RIGHT = 2, RIDGEQ_HAND_AUTO = 3 };

/* For each of these, 0 is the default. */
RIDGEQ_API ridgeq_error* ridgeq_options_new(ridgeq_options** options);
RIDGEQ_API void ridgeq_options_set_input(ridgeq_options* options, int input);
RIDGEQ_API void ridgeq_options_set_ppi(ridgeq_options* options, double ppi); /* Of a print, whatever its file says. */
RIDGEQ_API void ridgeq_options_set_position(ridgeq_options* options,
                                            int position); /* ISO: 1 to 10, or 13 to 15 for several. */
RIDGEQ_API void ridgeq_options_set_hand(ridgeq_options* options,
                                        int hand); /* Gives four or five fingers their positions. */
RIDGEQ_API void ridgeq_options_set_raw_size(ridgeq_options* options, int width,
                                            int height); /* Of files of bare pixels. */
RIDGEQ_API void ridgeq_options_keep_measures(ridgeq_options* options, int keep);
RIDGEQ_API void ridgeq_options_keep_print(ridgeq_options* options, int keep);
RIDGEQ_API void ridgeq_options_keep_ridge_map(ridgeq_options* options, int keep);
RIDGEQ_API void ridgeq_options_set_mirrored(ridgeq_options* options,
                                            int mirrored); /* As in a frame, but for files too. */
/* The lowest score to accept. For this one, -1 is the default: the model's threshold. */
RIDGEQ_API void ridgeq_options_set_min_score(ridgeq_options* options, int score);
RIDGEQ_API void ridgeq_options_free(ridgeq_options* options);

/* Frames */

/* Eight bits a sample. The YUV formats are BT.601, with chroma at half size, and of full range unless flagged. */
enum {
  RIDGEQ_GREY = 0,
  RIDGEQ_RGB = 1,
  RIDGEQ_BGR = 2,
  RIDGEQ_RGBA = 3,
  RIDGEQ_BGRA = 4,
  RIDGEQ_NV21 = 5,
  RIDGEQ_NV12 = 6,
  RIDGEQ_I420 = 7,
  /* A flag for grey and YUV, as in RIDGEQ_NV12 | RIDGEQ_VIDEO_RANGE: luma runs from 16 to 235, and chroma to 240. */
  RIDGEQ_VIDEO_RANGE = 16
};

/* Pixels that the caller owns. They are read in place, and only during the call. Start from all zeros. */
typedef struct ridgeq_frame {
  int32_t format;
  int32_t width; /* As stored. */
  int32_t height;
  int32_t orientation;      /* EXIF's 1 to 8, or 0 for upright. 6: turn it clockwise by 90 degrees; 3: 180; 8: 270. */
  int32_t mirrored;         /* The upright picture is a mirror image. A camera's buffers are not, even a front one's. */
  const uint8_t* planes[3]; /* Packed pixels or Y; then VU, UV or U; then V. Chroma left NULL follows the Y plane. */
  ptrdiff_t strides[3];     /* Bytes from one row to the next; 0 for rows without padding. */
} ridgeq_frame;

/* Scoring */

RIDGEQ_API ridgeq_error* ridgeq_assess_frame(const ridgeq_model* model, const ridgeq_frame* frame,
                                             const ridgeq_options* options, ridgeq_results** results);

/* The bytes of an image file or a fingerprint record. A build of the core alone lacks this function. */
RIDGEQ_API ridgeq_error* ridgeq_assess_file(const ridgeq_model* model, const uint8_t* file, size_t size,
                                            const ridgeq_options* options, ridgeq_results** results);

RIDGEQ_API size_t ridgeq_results_count(const ridgeq_results* results);
RIDGEQ_API const ridgeq_result* ridgeq_results_at(const ridgeq_results* results,
                                                  size_t index); /* NULL past the last. */
RIDGEQ_API void ridgeq_results_free(ridgeq_results* results);

enum { RIDGEQ_STATUS_OK = 0, RIDGEQ_STATUS_NO_FINGER = 1, RIDGEQ_STATUS_UNREADABLE = 2, RIDGEQ_STATUS_TOO_LARGE = 3 };

/* A retake without a finger or under the threshold. None without a threshold, or with a model for the other input. */
enum { RIDGEQ_VERDICT_NONE = 0, RIDGEQ_VERDICT_ACCEPT = 1, RIDGEQ_VERDICT_RETAKE = 2 };

RIDGEQ_API int ridgeq_result_status(const ridgeq_result* result);
RIDGEQ_API int ridgeq_result_verdict(const ridgeq_result* result);
RIDGEQ_API const char* ridgeq_result_model_version(const ridgeq_result* result);
RIDGEQ_API const char* ridgeq_result_message(
    const ridgeq_result* result);                                   /* Why no score, a 0, or no verdict; or "". */
RIDGEQ_API int ridgeq_result_score(const ridgeq_result* result);    /* 0 to 100, higher is better; -1 for none. */
RIDGEQ_API int ridgeq_result_finger(const ridgeq_result* result);   /* 1, 2, ... within the capture; 0 for none. */
RIDGEQ_API int ridgeq_result_position(const ridgeq_result* result); /* The ISO finger position; 0 for unknown. */
RIDGEQ_API int ridgeq_result_input(const ridgeq_result* result);
RIDGEQ_API double ridgeq_result_ppi(
    const ridgeq_result* result); /* The input's resolution at this finger; 0 for unknown. */

/* What to mend, the most pressing first: a code such as "too_far", and a sentence for the person. NULL past the last.
 */
RIDGEQ_API const char* ridgeq_result_feedback(const ridgeq_result* result, size_t index);
RIDGEQ_API const char* ridgeq_result_advice(const ridgeq_result* result, size_t index);

/* The finger's polygon in the upright input's pixels, as x, y, x, y, ... */
RIDGEQ_API const float* ridgeq_result_outline(const ridgeq_result* result, size_t* points);

/* Only if they were kept. A measure without a value is NaN. */
RIDGEQ_API const double* ridgeq_result_measures(const ridgeq_result* result, size_t* count);

/* The finger at 500 ppi, in grey, as a scanner gives it. All zeros unless it was kept. */
RIDGEQ_API ridgeq_frame ridgeq_result_print(const ridgeq_result* result);

/* The ridge map: the one analysis of a finger, from which its score and feedback are read. It describes the finger's
 * print on a grid of square cells, and is there only if it was kept. */

typedef struct ridgeq_grid {
  int32_t columns; /* 0 without a map, and for a white print. */
  int32_t rows;
  int32_t left; /* The first cell's first pixel, in the print. */
  int32_t top;
  int32_t cell; /* Its side, in pixels. */
} ridgeq_grid;

enum {
  RIDGEQ_LAYER_FOREGROUND = 0,  /* 1 where the finger's ridges can be read, else 0. */
  RIDGEQ_LAYER_RESIDUE = 1,     /* 1 where an earlier finger's ridges show, else 0. */
  RIDGEQ_LAYER_ORIENTATION = 2, /* Of the ridges, from 0 to pi, from +x towards +y, which points down. */
  RIDGEQ_LAYER_FREQUENCY = 3,   /* In ridges a pixel; 0 in a cell without contrast. */
  RIDGEQ_LAYER_PHASE = 4,       /* From -pi to pi: 0 in a valley, and rising towards the orientation plus pi / 2. */
  RIDGEQ_LAYER_CONFIDENCE = 5   /* From 0, for background or noise, to 1. */
};

RIDGEQ_API ridgeq_grid ridgeq_result_grid(const ridgeq_result* result);

/* A value for each cell, row by row. NULL without cells, and for an unknown layer. */
RIDGEQ_API const float* ridgeq_result_layer(const ridgeq_result* result, int layer);

/* Minutiae, as `ridgeq minutiae` lists them */

typedef struct ridgeq_minutia {
  int32_t x; /* In the upright frame's pixels. */
  int32_t y;
  int32_t angle;    /* In 1/256 of a turn, anticlockwise from the +x axis as displayed. */
  int32_t quality;  /* 1 to 100. */
  int32_t type;     /* 1 is a ridge ending, 2 a bifurcation, 0 uncertain. */
  int32_t finger;   /* 1, 2, ... within the frame. */
  int32_t position; /* That finger's; 0 for unknown. */
} ridgeq_minutia;

enum {
  RIDGEQ_MINUTIAE_ALL = 0,       /* Those of NFIQ 2's extractor, over all of each finger. */
  RIDGEQ_MINUTIAE_SEGMENTED = 1, /* The ridge map's sure ones, within the foreground. */
  RIDGEQ_MINUTIAE_CROPPED = 2    /* NFIQ 2's own list, in the pixels of the print without its white frame. */
};

RIDGEQ_API ridgeq_error* ridgeq_minutiae_find(const ridgeq_frame* frame, const ridgeq_options* options, int which,
                                              ridgeq_minutiae** minutiae);
RIDGEQ_API const ridgeq_minutia* ridgeq_minutiae_list(const ridgeq_minutiae* minutiae, size_t* count);
RIDGEQ_API void ridgeq_minutiae_free(ridgeq_minutiae* minutiae);

/* The matcher */

/* Of a result whose ridge map was kept. It leaves a scanner print's residue out. */
RIDGEQ_API ridgeq_error* ridgeq_template_of_result(const ridgeq_result* result, ridgeq_template** made);

/* Of an upright grey print at 500 ppi. `mask` is NULL, or grey and of the same size, and 0 where the print is ignored.
 */
RIDGEQ_API ridgeq_error* ridgeq_template_of_print(const ridgeq_frame* print, const ridgeq_frame* mask,
                                                  ridgeq_template** made);

/* How alike two prints are, from 0 up, in either order. Two fingers seldom score above 20. */
RIDGEQ_API ridgeq_error* ridgeq_template_compare(const ridgeq_template* a, const ridgeq_template* b, double* score);
RIDGEQ_API void ridgeq_template_free(ridgeq_template* made);

/* What NIST's NFIQ 2 gives, refusals included */

/* Of a grey print at 500 ppi, as stored. The model is one of NIST's, or any other that takes only the ISO measures. */
RIDGEQ_API ridgeq_error* ridgeq_nfiq2_new(const ridgeq_model* model, const ridgeq_frame* print, ridgeq_nfiq2** nfiq2);
RIDGEQ_API int ridgeq_nfiq2_score(const ridgeq_nfiq2* nfiq2); /* 0 to 100; -1 for none. */
RIDGEQ_API const char* ridgeq_nfiq2_message(
    const ridgeq_nfiq2* nfiq2); /* NFIQ 2's words for why there is none; or "". */

/* Its 69 measures and four values of actionable feedback; none without a score. A name is NULL past the last. */
RIDGEQ_API const double* ridgeq_nfiq2_measures(const ridgeq_nfiq2* nfiq2, size_t* count);
RIDGEQ_API const double* ridgeq_nfiq2_feedback(const ridgeq_nfiq2* nfiq2, size_t* count);
RIDGEQ_API const char* ridgeq_nfiq2_measure_name(size_t index);
RIDGEQ_API const char* ridgeq_nfiq2_feedback_name(size_t index);
RIDGEQ_API void ridgeq_nfiq2_free(ridgeq_nfiq2* nfiq2);

/* The best frame for each finger of one hand in a stream. It holds prints, never frames. */

/* The model and the options are not needed afterwards. */
RIDGEQ_API ridgeq_error* ridgeq_best_new(const ridgeq_model* model, const ridgeq_options* options, ridgeq_best** best);

/* Assesses a frame. `results` gets that frame's, for showing live, and may be NULL. */
RIDGEQ_API ridgeq_error* ridgeq_best_add(ridgeq_best* best, const ridgeq_frame* frame, ridgeq_results** results);

/* The best so far, with their prints; none until a frame has had a finger. Later frames leave them as they are. */
RIDGEQ_API ridgeq_error* ridgeq_best_results(const ridgeq_best* best, ridgeq_results** results);

/* The frame that one of those is from, counted from 1; 0 for any other result. */
RIDGEQ_API size_t ridgeq_result_frame(const ridgeq_result* result);

RIDGEQ_API void ridgeq_best_free(ridgeq_best* best);

#ifdef __cplusplus
}
#endif

#endif
