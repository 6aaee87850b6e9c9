/* RIDGEQ_API marks what the shared library exports. */
#ifndef RIDGEQ_EXPORT_H
#define RIDGEQ_EXPORT_H

#if defined(_WIN32) && defined(RIDGEQ_BUILDING)
#define RIDGEQ_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RIDGEQ_API __attribute__((visibility("default")))
#else
#define RIDGEQ_API
#endif

#endif
