#pragma once

#ifdef RIDGEQ_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace ridgeq::io {

/// Tells the thread sanitizer of an order that oneTBB guarantees, in code that the sanitizer does not see: all that a
/// thread did before give() comes before what another does after take(). In any other build it does nothing.
struct Handover {
#ifdef RIDGEQ_THREAD_SANITIZER
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

/// Takes `from` at the start of a scope, and gives `to` at its end, however that comes.
class Between {
 public:
  Between(Handover& from, Handover& to) : to_(to) { from.take(); }
  Between(const Between&) = delete;
  Between& operator=(const Between&) = delete;
  ~Between() { to_.give(); }

 private:
  Handover& to_;
};

}  // namespace ridgeq::io
