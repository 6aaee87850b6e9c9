// Debian's OpenCV refers to OpenGL and LAPACK, which would bring a dozen shared libraries, X11 among them, into every
// process and package. These definitions take their place. No result then depends on which BLAS is installed, either.

#include <cstddef>

#ifdef __SANITIZE_THREAD__
#include <opencv2/core.hpp>
#endif

// Only OpenCV's OpenGL functions come here, and ridgeq calls none.
extern "C" {
void* glXGetProcAddressARB(const unsigned char*) { return nullptr; }
void* glXGetCurrentContext() { return nullptr; }
void* glXGetCurrentDisplay() { return nullptr; }
}

// OpenCV offers each of these jobs to LAPACK first, and does it itself when that declines.
constexpr int kNotImplemented = 1;
using std::size_t;

int lapack_LU32f(float*, size_t, int, float*, size_t, int, int*) { return kNotImplemented; }
int lapack_LU64f(double*, size_t, int, double*, size_t, int, int*) { return kNotImplemented; }
int lapack_QR32f(float*, size_t, int, int, int, float*, size_t, float*, int*) { return kNotImplemented; }
int lapack_QR64f(double*, size_t, int, int, int, double*, size_t, double*, int*) { return kNotImplemented; }
int lapack_Cholesky32f(float*, size_t, int, float*, size_t, int, bool*) { return kNotImplemented; }
int lapack_Cholesky64f(double*, size_t, int, double*, size_t, int, bool*) { return kNotImplemented; }
int lapack_SVD32f(float*, size_t, float*, float*, size_t, float*, size_t, int, int, int) { return kNotImplemented; }
int lapack_SVD64f(double*, size_t, double*, double*, size_t, double*, size_t, int, int, int) { return kNotImplemented; }

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DECLINE_PRODUCT(name, T)                                                                         \
  int name(const T*, size_t, const T*, size_t, T, const T*, size_t, T, T*, size_t, int, int, int, int) { \
    return kNotImplemented;                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
DECLINE_PRODUCT(lapack_gemm32f, float)
DECLINE_PRODUCT(lapack_gemm64f, double)
DECLINE_PRODUCT(lapack_gemm32fc, float)
DECLINE_PRODUCT(lapack_gemm64fc, double)

#ifdef __SANITIZE_THREAD__
// OpenCV makes the object behind zeros() and ones() on first use, under a guard that the thread sanitizer does not see,
// and its inline functions then read it. Made before any thread starts, it is not taken for a race.
const cv::MatExpr kMadeEarly = cv::Mat::zeros(1, 1, CV_8U);
#endif
