#pragma once

#include <cstdint>

namespace yeescope::gdsii {

/// The kinds of record.
enum Tag : std::uint8_t {
  kHeader = 0x00,
  kBeginLibrary = 0x01,
  kLibraryName = 0x02,
  kUnits = 0x03,
  kEndLibrary = 0x04,
  kBeginCell = 0x05,
  kCellName = 0x06,
  kEndCell = 0x07,
  kBoundary = 0x08,
  kPath = 0x09,
  kSingle = 0x0A,
  kArray = 0x0B,
  kText = 0x0C,
  kLayer = 0x0D,
  kDatatype = 0x0E,
  kWidth = 0x0F,
  kPoints = 0x10,
  kEndElement = 0x11,
  kTarget = 0x12,
  kCounts = 0x13,
  kNode = 0x15,
  kFlags = 0x1A,
  kMagnification = 0x1B,
  kAngle = 0x1C,
  kEndType = 0x21,
  kBox = 0x2D,
  kBoxType = 0x2E,
  kBeginExtension = 0x30,
  kEndExtension = 0x31,
  kLastTag = 0x45,
};

}  // namespace yeescope::gdsii
