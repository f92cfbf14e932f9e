// Reduces each ego snapshot to its isomorphism class and its neighbour list, for the matcher.
#pragma once

#include <cstdint>
#include <vector>

#include "base/memory.h"
#include "ego/snapshot_writer.h"
#include "motif/candidate_index.h"

namespace hetn {

// All ego snapshots of a hypergraph, sorted by ego and then by time. A time permutation reorders
// them without rebuilding them.
struct ClassifiedSnapshots {
  struct Record {
    std::uint64_t neighbour_mask;  // a Bloom filter: bit (node % 64) is set for each neighbour
    std::uint32_t neighbour_offset;
    std::uint32_t class_id;
  };

  // `neighbour_ids` ends with this many zeros, so that a vector load is valid at every offset.
  static constexpr std::uint32_t padding_size = 4;

  // In the canonical order of the ego snapshot's class. Empty for class 0.
  Span<std::uint32_t> get_neighbours(std::size_t index) const {
    return Span<std::uint32_t>(neighbour_ids)
        .slice(records[index].neighbour_offset, records[index + 1].neighbour_offset);
  }

  std::vector<std::size_t> ego_offsets;
  UninitializedVector<Record> records;  // ends with a sentinel
  UninitializedVector<std::uint32_t> snapshot_indices;
  UninitializedVector<std::uint32_t> neighbour_ids;
};

// Fills ClassifiedSnapshots, and reuses its buffers across replicates.
class SnapshotClassifier {
 public:
  SnapshotClassifier(const CandidateIndex& candidates, bool has_triads, const Executor& executor)
      : candidates_(candidates),
        has_triads_(has_triads),
        executor_(executor),
        worker_states_(executor) {}

  void classify_snapshots(const Hypergraph& graph, Labels labels, ClassifiedSnapshots& output);

 private:
  struct Row {
    const std::uint32_t* neighbour_ids;
    std::uint32_t class_id;
    std::uint32_t snapshot_index;
    std::uint32_t ego;
  };

  struct WorkerState {
    WorkerState(std::size_t node_count, bool has_triads, const Executor& executor)
        : writer(node_count, has_triads, TwinCompression::dense, executor),
          encoder(node_count, executor) {}

    EgoSnapshotWriter writer;
    Encoder encoder;
    Arena<Row> row_arena;
    Arena<std::uint32_t> neighbour_arena;
  };

  Row classify_snapshot(const EgoSnapshot& ego_snapshot, Labels labels, WorkerState& state) const;
  void gather_neighbours(ClassifiedSnapshots& output) const;

  const CandidateIndex& candidates_;
  bool has_triads_;
  Executor executor_;
  PerWorker<WorkerState> worker_states_;
  UninitializedVector<const std::uint32_t*>
      neighbour_lists_;  // per ego snapshot, a pointer into an arena
};

}  // namespace hetn
