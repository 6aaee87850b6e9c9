#pragma once

// The CBEFF containers (ISO/IEC 19785) in which identity systems and cards hold records of images or of minutiae.
#include <functional>
#include <optional>

#include "codecs/bytes.hpp"

namespace ridgeq::codecs {

struct DataBlock {
  Bytes data;                   ///< A record or a bare image. It lasts only for the call that gets it.
  std::optional<int> position;  ///< As the container's own header gives it.
};

using BlockVisitor = std::function<void(const DataBlock&)>;

/// Visits the blocks that hold fingers: of CBEFF XML, a passport's data group 3, or a PIV card's object. False for any
/// other file. Throws Failure where it cannot find the next.
bool for_each_finger_block(Bytes file, const BlockVisitor& visit);

/// The same for XML alone.
bool for_each_xml_block(Bytes file, const BlockVisitor& visit);

inline bool is_minutiae_record(Bytes data) { return as_text(data).starts_with(std::string_view("FMR\0", 4)); }

/// The ISO position of a hand's finger, which counts from 1 for the thumb.
constexpr int position_on_hand(bool is_left, int finger) { return (is_left ? 5 : 0) + finger; }

}  // namespace ridgeq::codecs
