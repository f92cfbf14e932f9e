// Represents a pattern by its twin classes, and serialises it in the twin-compressed encoding.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "signature/code.h"

namespace hetn {

// A pattern with one vertex per twin class. Its edges are sorted and distinct, and each represents
// all pairs between two classes.
struct QuotientGraph {
  std::uint32_t ego_label = 0;
  Graph graph;
  std::vector<TwinClass> twin_classes;  // by vertex

  std::size_t count_neighbours() const;
  // Returns whether two consecutive classes have the same colour.
  bool has_tied_colours() const {
    return std::adjacent_find(graph.colours.begin(), graph.colours.end()) != graph.colours.end();
  }
  // Returns the ego snapshot for the key bit `bit`, with only its degree and triad count set.
  EgoSnapshot get_snapshot_sizes(std::uint32_t bit) const;
  bool has_dense_snapshot() const;
};

// Calls visitor(row, first, end, key) for each run of edges of the expanded graph, by pair index.
// The run connects vertex `row` to the vertices [first, end).
template <class Visitor>
void for_each_edge_run(const QuotientGraph& quotient, Visitor visitor) {
  std::vector<std::uint32_t> offsets{0};
  for (const TwinClass& twin_class : quotient.twin_classes) {
    offsets.push_back(offsets.back() + twin_class.size);
  }
  const Span<Edge> edges = quotient.graph.edges;
  std::size_t end_edge = 0;
  for (std::size_t vertex = 0; vertex < quotient.twin_classes.size(); ++vertex) {
    const std::size_t first_edge = end_edge;
    while (end_edge < edges.size() && edges[end_edge].a == vertex) ++end_edge;
    const std::uint32_t inner_key = quotient.twin_classes[vertex].inner_key;
    const std::uint32_t end_row = offsets[vertex + 1];
    for (std::uint32_t row = offsets[vertex]; row < end_row; ++row) {
      if (inner_key != 0 && row + 1 < end_row) visitor(row, row + 1, end_row, inner_key);
      for (const Edge& edge : edges.slice(first_edge, end_edge)) {
        visitor(row, offsets[edge.b], offsets[edge.b + 1], edge.key);
      }
    }
  }
}

// Returns the quotient graph in which every class is a singleton.
QuotientGraph as_quotient_graph(Pattern pattern);
Pattern expand_quotient(const QuotientGraph& quotient);
QuotientGraph reorder(const QuotientGraph& quotient, Span<std::uint32_t> order);

// Merges each run of consecutive classes that are twins into one class.
QuotientGraph merge_twins(const QuotientGraph& quotient);

// Twin-compressed encoding, in the notation of code.h:
//   (0, ego label), (neighbour count, class count)
//   for each class: (size, inner key)
//   for each class: (first-order key, label)
//   for each run of pairs of classes with one key, by pair index: (length, second-order key)
// A run with a nonzero key stays within one row. The zeros after the last edge are omitted.
// `quotient` must have its twins merged, so that each pattern has a unique code.
void write_twin_compressed(const QuotientGraph& quotient, std::vector<std::uint32_t>& code);
QuotientGraph read_twin_compressed(Code code);

// Writes a pattern that is already in canonical order, in the encoding that Encoder would choose.
void write_canonical_code(const Pattern& pattern, std::vector<std::uint32_t>& code);

}  // namespace hetn
