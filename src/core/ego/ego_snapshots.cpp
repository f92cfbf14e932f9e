#include "ego/ego_snapshots.h"

#include <utility>

#include "base/bucket_scatter.h"
#include "base/limits.h"
#include "ego/snapshot_writer.h"

namespace hetn {

void check_neighbour_count(std::size_t neighbour_count) {
  check_limit(neighbour_count, limit::max_neighbours, "neighbours in one window",
              "Check for a node id that is shared by many nodes, or decrease `width`.");
}

EgoSnapshots::EgoSnapshots(const Hypergraph& graph, bool has_triads, const Executor& executor) {
  const auto bounds = split_for_ego_snapshots(graph);
  std::vector<Span<EgoSnapshot>> chunks(bounds.size() - 1);
  PerWorker<EgoSnapshotWriter> writers(executor);
  PerWorker<Arena<EgoSnapshot>> arenas(executor);
  executor.run(chunks.size(), [&](std::size_t chunk, std::size_t worker) {
    EgoSnapshotWriter& writer = writers.get(worker, graph.node_count, has_triads,
                                            TwinCompression::dense_or_reducible, executor);
    chunks[chunk] = arenas.get(worker).store(writer.write(graph, bounds[chunk], bounds[chunk + 1]));
  });
  writers.for_each(
      [&](std::size_t, EgoSnapshotWriter& writer) { words_.adopt(std::move(writer.words)); });
  offsets_ = scatter_into_buckets(
      chunks, graph.node_count, [](const EgoSnapshot& row) { return row.ego; },
      [&](std::size_t row_count) { ego_snapshots_.resize(row_count); },
      [&](std::size_t index, const EgoSnapshot& row) { ego_snapshots_[index] = row; }, executor);
}

}  // namespace hetn
