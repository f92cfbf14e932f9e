// Converts snapshots of a hypergraph into ego snapshots.
#pragma once

#include <cstdint>
#include <vector>

#include "base/memory.h"
#include "base/numbering.h"
#include "ego/ego_snapshots.h"
#include "ego/twin_snapshot_writer.h"

namespace hetn {

// Returns the bounds of chunks of snapshots whose ego snapshots fit in the CPU cache.
inline std::vector<std::size_t> split_for_ego_snapshots(const Hypergraph& graph) {
  return split_into_chunks(graph.link_offsets, 2048);
}

class EgoSnapshotWriter {
 public:
  EgoSnapshotWriter(std::size_t node_count, bool has_triads, TwinCompression compression,
                    const Executor& executor)
      : has_triads_(has_triads),
        compression_(compression),
        triad_finder_(node_count, executor),
        twin_classes_(node_count, executor),
        numbering_factory_(node_count) {}

  // Returns the ego snapshots of the snapshots in [first, end), in time order. The next call
  // invalidates the span, but not the words to which its elements point.
  Span<EgoSnapshot> write(const Hypergraph& graph, std::size_t first, std::size_t end);

  Arena<std::uint32_t> words;  // owns EgoSnapshot::words for all calls to write()

 private:
  // The two counts are 0 between snapshots.
  struct EgoState {
    std::uint32_t node;
    std::uint32_t degree;
    std::uint32_t triad_count;
    std::uint32_t* neighbours;
    std::uint32_t* next_triad;
  };

  // The endpoints of a link as indices into `egos_`, and the index of each endpoint in the
  // neighbour list of the other.
  struct LinkEndpoints {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t index_of_to;
    std::uint32_t index_of_from;
  };

  void check_expanded_triad_count(const Hypergraph& graph, std::size_t snapshot);
  void write_snapshot(std::uint32_t snapshot, Links links, Span<Triad> triads);
  // Fills `endpoints_` and the counts in `egos_`. Returns the number of egos.
  std::size_t index_egos(Links links, Span<Triad> triads);

  bool has_triads_;
  TwinCompression compression_;
  TriadFinder triad_finder_;
  TwinClasses twin_classes_;
  NumberingFactory numbering_factory_;
  std::vector<EgoState> egos_;
  std::vector<LinkEndpoints> endpoints_;
  std::vector<EgoSnapshot> output_;
  std::size_t output_size_ = 0;
};

}  // namespace hetn
