// The ego snapshot, the core's main data structure, and the container of all of a hypergraph's.
#pragma once

#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "base/memory.h"
#include "hypergraph/hypergraph.h"

namespace hetn {

constexpr std::uint32_t pack_uint16(std::uint32_t high, std::uint32_t low) {
  return high << 16U | low;
}
constexpr std::uint32_t get_high16(std::uint32_t word) { return word >> 16U; }
constexpr std::uint32_t get_low16(std::uint32_t word) { return word & 0xffffU; }

// Returns the number of unordered pairs of `size` elements.
constexpr std::uint64_t choose_two(std::uint64_t size) { return size * (size - 1) / 2; }

// The neighbours and triads of one ego in one snapshot. `words` has one of two layouts.
//
// Uncompressed: the neighbours in ascending order, then the triads. A triad packs the indices of
// two neighbours in that list, 16 bits each, with the smaller index in the high bits.
//
// Twin-compressed (see TwinCompression): the number of twin classes and of class triads; for each
// class, the distance from its member list forward to `words`, and its size; then the class triads,
// which pack two class indices that may be equal. The ego is listed in its own class.
struct EgoSnapshot {
  const std::uint32_t* words;
  std::uint32_t triad_count;
  std::uint32_t snapshot;
  std::uint32_t ego;
  std::uint16_t degree;
  bool is_twin_compressed = false;

  // True for a clique of at least 12 neighbours, or for at least 1000 triads. It is an isomorphism
  // invariant, so it can select the encoding of a canonical code.
  bool is_dense() const {
    return may_be_dense(triad_count) && (triad_count >= 1000 || triad_count == choose_two(degree));
  }
  static bool may_be_dense(std::size_t triad_count) { return triad_count >= choose_two(12); }

  // These require the uncompressed layout.
  Span<std::uint32_t> neighbours() const { return {words, degree}; }
  Span<std::uint32_t> triads() const { return {words + degree, triad_count}; }

  // These accept both layouts. In the uncompressed one, each neighbour is a singleton class.
  std::size_t class_count() const { return is_twin_compressed ? words[0] : degree; }
  Span<std::uint32_t> members(std::size_t class_index) const {
    if (!is_twin_compressed) return {words + class_index, 1};
    return {words - words[2 + 2 * class_index], words[3 + 2 * class_index]};
  }
  Span<std::uint32_t> class_triads() const {
    if (!is_twin_compressed) return triads();
    return {words + 2 + 2 * class_count(), words[1]};
  }
};

// Throws an InputError if `neighbour_count` exceeds limit::max_neighbours.
void check_neighbour_count(std::size_t neighbour_count);

// All ego snapshots of a hypergraph, sorted by ego and then by time.
class EgoSnapshots {
 public:
  EgoSnapshots(const Hypergraph& graph, bool has_triads, const Executor& executor);
  EgoSnapshots(const EgoSnapshots&) = delete;
  EgoSnapshots& operator=(const EgoSnapshots&) = delete;

  std::size_t node_count() const { return offsets_.size() - 1; }
  std::size_t size() const { return ego_snapshots_.size(); }
  const EgoSnapshot& operator[](std::size_t index) const { return ego_snapshots_[index]; }

  // The words of one ego's snapshots are scattered in memory, so loops over them prefetch. Unless
  // it is inlined first, g++ removes a call to a function that only prefetches as dead code.
  [[gnu::always_inline]] void prefetch(std::size_t index) const {
    if (index >= size() || ego_snapshots_[index].is_twin_compressed) return;
    const EgoSnapshot& ego_snapshot = ego_snapshots_[index];
    __builtin_prefetch(ego_snapshot.words);
    __builtin_prefetch(ego_snapshot.words + (ego_snapshot.degree + ego_snapshot.triad_count) / 2);
    __builtin_prefetch(ego_snapshot.triads().end());
  }

  // Ego e has the ego snapshots in [offsets()[e], offsets()[e + 1]).
  const std::vector<std::size_t>& offsets() const { return offsets_; }

 private:
  Arena<std::uint32_t> words_;
  UninitializedVector<EgoSnapshot> ego_snapshots_;
  std::vector<std::size_t> offsets_;
};

}  // namespace hetn
