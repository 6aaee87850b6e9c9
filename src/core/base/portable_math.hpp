#pragma once

/// Elementary functions from the four operations and the square root, which IEEE 754 defines to the bit. Each C library
/// rounds its own a little differently. These are right to about twelve digits.
namespace ridgeq::portable {

double exp(double x);
double log(double x);
double sin(double x);
double cos(double x);
double atan2(double y, double x);
double asin(double x);
double asinh(double x);

inline float exp(float x) { return static_cast<float>(exp(double{x})); }
inline float log(float x) { return static_cast<float>(log(double{x})); }
inline float sin(float x) { return static_cast<float>(sin(double{x})); }
inline float cos(float x) { return static_cast<float>(cos(double{x})); }
inline float asin(float x) { return static_cast<float>(asin(double{x})); }

}  // namespace ridgeq::portable
