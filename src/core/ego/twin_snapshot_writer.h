// Converts a snapshot that has been reduced to twin classes into ego snapshots.
#pragma once

#include <cstdint>
#include <vector>

#include "base/memory.h"
#include "ego/ego_snapshots.h"
#include "hypergraph/twins.h"

namespace hetn {

// Which ego snapshots are twin-compressed: the dense ones, or also those with many triads and few
// twin classes, such as a room that one person leaves before another arrives.
enum class TwinCompression : std::uint8_t { dense, dense_or_reducible };

// Appends one ego snapshot per node to `output`. If it is compressed, all members of a twin class
// point to the same words; otherwise each member gets its own uncompressed words.
void append_twin_ego_snapshots(const TwinClasses& classes, std::uint32_t snapshot,
                               TwinCompression compression, Arena<std::uint32_t>& words,
                               std::vector<EgoSnapshot>& output);

}  // namespace hetn
