// Computes the canonical code of a window, which is equal exactly for isomorphic windows.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/code_table.h"
#include "base/limits.h"
#include "signature/key_matrix.h"
#include "signature/merged_window.h"
#include "signature/pattern_snapshots.h"
#include "signature/quotient_graph.h"

// Users save signatures, so the neighbour order defined here (signature format 1) must never
// change. It depends on every constant, hash and tie-break in encoder.cpp, refinement.cpp,
// canonical_search.cpp and base/hash.h. test-all-saved-formats.R detects a change.
//
// Algorithm
//
// A window is a coloured graph (pattern.h): a vertex per neighbour, coloured by first-order key and
// label, and an edge per pair with a second-order key. Its code is that graph, serialised in a
// canonical vertex order. Two vertices are twins if they have the same colour and the same key to
// every other vertex; exchanging them does not change the code.
//
//  1. Merge the ego snapshots into one vertex list (MergedWindow).
//  2. Sort the vertices by a score: the colour, then a weighted triad count, descending. If all
//     tied vertices are twins, the order is canonical.
//  3. Otherwise refine: rescore tied vertices by a hash of their edge keys and of the cells (sets
//     of equal score) that those edges lead to. Repeat until only twins tie or no cell splits.
//  4. If ties remain, discard this order and call find_canonical_order(), an exact
//     individualisation-refinement search. Its results are cached by the non-canonical code.
//
// Nearly all real windows finish at step 2 or 3. Those steps use 64-bit vertex masks, so a window
// with over 64 neighbours is sorted by colour and, if it has triads, goes directly to step 4.
// Steps 3 and 4 choose different orders, which is safe because the path that a window takes is an
// isomorphism invariant. Hashes only split cells: a collision costs time, never correctness.
//
// Encodings
//
// The encoding is also an isomorphism invariant, so codes can be compared word by word. It does not
// affect the signature text, and codes are never saved. The first condition that holds decides:
//
//  - Twin-compressed (quotient_graph.h), if an ego snapshot is dense: a clique of at least 12
//    neighbours, or at least 1,000 triads. It stores a vertex per run of twins, so a clique takes
//    constant instead of quadratic space.
//  - 8-bit (code.h), if the 16-bit encoding has edges and over 16 words, and all of its keys,
//    neighbour labels and skips fit in a byte. This halves the long codes, which dominate the
//    memory of a large census.
//  - 16-bit (code.h) otherwise: a header word, a word per vertex and a word per edge.
namespace hetn {

// A returned code or order is valid until the next call to encode().
class Encoder {
 public:
  Encoder(std::size_t node_count, const Executor& executor)
      : executor_(executor), merged_(node_count) {}

  // Requires !has_twin_classes(window).
  Code encode(Span<WindowSnapshot> window, Labels labels);

  // Encodes a result of CliqueWindowCache. The code equals that of the expanded window.
  Code encode(const QuotientGraph& quotient);

  // The canonical order of the last window's vertices, which are numbered as in MergedWindow.
  Span<std::uint32_t> order() const { return {order_.data(), vertex_count_}; }

 private:
  static constexpr std::size_t max_small_size = 64;

  struct SearchResult {
    std::vector<std::uint32_t> code;
    std::vector<std::uint32_t> order;  // permutes the non-canonical order into the canonical one
  };

  Code encode_small_window(Span<WindowSnapshot> window, std::uint32_t ego_label);
  void score_triads(Span<WindowSnapshot> window);
  void sort_by_score();
  bool refine_ties();
  std::uint64_t find_unresolved_ties(std::uint64_t triad_vertex_mask) const;
  bool are_twins(std::size_t a, std::size_t b) const;
  Code write_small_code(std::uint32_t ego_label, bool has_triads);
  bool order_large_window(Span<WindowSnapshot> window);
  Code encode_ambiguous_quotient(const QuotientGraph& quotient, bool is_dense);
  Code search_canonical_code(Code noncanonical_code);
  const SearchResult* find_search_result(Code input) const;
  const SearchResult& store_search_result(Code input, SearchResult result);

  Executor executor_;
  MergedWindow merged_;
  std::size_t vertex_count_ = 0;
  // Never shorter than this, because sort_by_score() writes to order_[vertex_count_].
  std::vector<std::uint32_t> order_ = std::vector<std::uint32_t>(max_small_size + 1);
  std::vector<std::uint32_t> code_;
  std::vector<std::uint32_t> code_8_bit_;
  std::vector<std::uint32_t> quotient_code_;

  // For small windows: the score of each vertex, and the adjacency matrix of second-order keys.
  std::array<std::uint64_t, max_small_size> scores_{};
  std::vector<std::uint16_t> pair_keys_ =
      std::vector<std::uint16_t>(max_small_size * max_small_size);

  // For large windows. Each twin class of `large_window_` is a single vertex.
  KeyMatrix key_matrix_;
  QuotientGraph large_window_;

  // The search cache: search_results_ is indexed by the ids of search_inputs_. An input is the
  // non-canonical code of a window or of a quotient graph, whose encodings never coincide.
  CodeTable search_inputs_;
  std::vector<SearchResult> search_results_;
  std::size_t cached_word_count_ = 0;
  std::vector<std::uint32_t> noncanonical_order_;
};

}  // namespace hetn
