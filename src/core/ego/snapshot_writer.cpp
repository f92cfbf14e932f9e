#include "ego/snapshot_writer.h"

#include <cmath>
#include <utility>

#include "base/limits.h"

namespace hetn {

Span<EgoSnapshot> EgoSnapshotWriter::write(const Hypergraph& graph, std::size_t first,
                                           std::size_t end) {
  output_size_ = 0;
  for (std::size_t snapshot = first; snapshot < end; ++snapshot) {
    if (has_triads_ && twin_classes_.reduce_snapshot(graph, snapshot)) {
      output_.resize(output_size_);
      append_twin_ego_snapshots(twin_classes_, snapshot, compression_, words, output_);
      output_size_ = output_.size();
      continue;
    }
    if (has_triads_) check_expanded_triad_count(graph, snapshot);
    const Span<Triad> triads =
        has_triads_ ? triad_finder_.find_triads(graph, snapshot) : Span<Triad>();
    write_snapshot(snapshot, get_links(graph, snapshot), triads);
  }
  return {output_.data(), output_size_};
}

// Ego snapshots take 24 bytes per triad while they are written.
void EgoSnapshotWriter::check_expanded_triad_count(const Hypergraph& graph, std::size_t snapshot) {
  const Links links = get_links(graph, snapshot);
  // A graph with m links has fewer than m^1.5 / 2 triangles.
  const auto link_count = static_cast<double>(links.size());
  const bool is_small = link_count * std::sqrt(link_count) / 2 < limit::max_expanded_triads;
  if (is_small || graph.has_listed_triads()) return;
  check_limit(triad_finder_.count_triangles(links), limit::max_expanded_triads,
              "triads in one snapshot outside complete groups",
              "Use `parts = TRUE` without `by`, or `max_order = 1`.");
}

void EgoSnapshotWriter::write_snapshot(std::uint32_t snapshot, Links links, Span<Triad> triads) {
  const std::size_t ego_count = index_egos(links, triads);
  const LinkEndpoints* const endpoints = endpoints_.data();
  EgoState* const egos = egos_.data();
  std::uint32_t* next_word = words.allocate(2 * links.size() + 3 * triads.size());
  EgoSnapshot* output = ensure_size(output_, output_size_ + ego_count) + output_size_;
  output_size_ += ego_count;
  for (EgoState* ego = egos; ego != egos + ego_count; ++ego) {
    if (ego->degree > limit::max_neighbours) check_neighbour_count(ego->degree);
    const auto degree = static_cast<std::uint16_t>(ego->degree);
    *output++ = {next_word, ego->triad_count, snapshot, ego->node, degree};
    ego->neighbours = next_word;
    ego->next_triad = next_word + std::exchange(ego->degree, 0);
    next_word = ego->next_triad + std::exchange(ego->triad_count, 0);
  }
  for (std::size_t link = 0; link < links.size(); ++link) {
    const LinkEndpoints& pair = endpoints[link];
    egos[pair.from].neighbours[pair.index_of_to] = links.to[link];
    egos[pair.to].neighbours[pair.index_of_from] = links.from[link];
  }
  for (const Triad& triad : triads) {
    const LinkEndpoints ab = endpoints[triad.ab];
    const LinkEndpoints ac = endpoints[triad.ac];
    const LinkEndpoints bc = endpoints[triad.bc];
    *egos[ab.from].next_triad++ = pack_uint16(ab.index_of_to, ac.index_of_to);
    *egos[ab.to].next_triad++ = pack_uint16(ab.index_of_from, bc.index_of_to);
    *egos[ac.to].next_triad++ = pack_uint16(ac.index_of_from, bc.index_of_from);
  }
}

std::size_t EgoSnapshotWriter::index_egos(Links links, Span<Triad> triads) {
  LinkEndpoints* const endpoints = ensure_size(endpoints_, links.size());
  EgoState* const egos = ensure_size(egos_, 2 * links.size());
  Numbering numbering = numbering_factory_.start();
  for (std::size_t link = 0; link < links.size(); ++link) {
    const std::uint32_t from = numbering.get_or_insert(links.from[link]);
    const std::uint32_t to = numbering.get_or_insert(links.to[link]);
    egos[from].node = links.from[link];
    egos[to].node = links.to[link];
    endpoints[link] = {from, to, egos[from].degree++, egos[to].degree++};
  }
  for (const Triad& triad : triads) {
    ++egos[endpoints[triad.ab].from].triad_count;
    ++egos[endpoints[triad.ab].to].triad_count;
    ++egos[endpoints[triad.ac].to].triad_count;
  }
  return numbering.count();
}

}  // namespace hetn
