#include "signature/encoder.h"

#include <algorithm>
#include <utility>

#include "base/hash.h"
#include "base/sorting.h"
#include "signature/canonical_search.h"
#include "signature/refinement.h"

namespace hetn {
namespace {

// The low bits of a score are reserved for the vertex number, which makes sort keys distinct.
constexpr unsigned vertex_bits = 6;
constexpr std::uint32_t score_without_triads = UINT32_MAX << vertex_bits;

// Returns the amount that a triad subtracts from a score. The constant term dominates, so vertices
// in more triads sort first. The 12-bit hash distinguishes triads by their snapshot and by the
// other neighbour's first-order key.
std::uint64_t get_triad_weight(std::uint32_t other_colour, std::uint32_t bit) {
  const std::uint64_t product = pack_uint16(get_high16(other_colour), bit) * golden_ratio;
  const std::uint64_t hash = ((product ^ product >> 32U) * golden_ratio) >> 52U;
  return (0x8000U + hash) << vertex_bits;
}

}  // namespace

Code Encoder::encode(Span<WindowSnapshot> window, Labels labels) {
  const std::uint32_t ego_label = get_ego_label(window, labels);
  merged_.merge(window, labels);
  vertex_count_ = merged_.size();
  const bool has_dense_snapshot =
      EgoSnapshot::may_be_dense(merged_.triad_count()) &&
      std::any_of(window.begin(), window.end(),
                  [](const WindowSnapshot& element) { return element.snapshot->is_dense(); });
  Code code;
  if (vertex_count_ <= max_small_size) {
    code = encode_small_window(window, ego_label);
  } else {
    const bool is_discrete = order_large_window(window);
    if (is_discrete && has_dense_snapshot) {
      large_window_.ego_label = ego_label;
      large_window_.twin_classes.assign(vertex_count_, {1, 0});
      write_twin_compressed(large_window_, code_);
      return code_;
    }
    write_code({ego_label, large_window_.graph}, code_);
    const bool is_canonical = is_discrete || large_window_.graph.edges.empty();
    code = is_canonical ? Code(code_) : search_canonical_code(code_);
  }
  if (!has_dense_snapshot) return compress_to_8_bit(code, code_8_bit_);
  write_twin_compressed(merge_twins(as_quotient_graph(read_code(code))), code_);
  return code_;
}

// If each colour is one twin class, the order by colour is canonical. Other quotients are costly,
// but recur whenever a group changes in the same way, so their codes are cached.
Code Encoder::encode(const QuotientGraph& quotient) {
  executor_.check_interrupt();
  const bool is_dense = quotient.has_dense_snapshot();
  write_twin_compressed(quotient, quotient_code_);
  if (is_dense && !quotient.has_tied_colours()) return quotient_code_;
  if (const SearchResult* result = find_search_result(quotient_code_)) return result->code;
  const Code code = encode_ambiguous_quotient(quotient, is_dense);
  return store_search_result(quotient_code_, {{code.begin(), code.end()}, {}}).code;
}

// A large window is not expanded if each refined colour is one twin class, because
// find_canonical_order() would then find every vertex isolated; its order is reproduced here.
Code Encoder::encode_ambiguous_quotient(const QuotientGraph& quotient, bool is_dense) {
  const auto& colours = quotient.graph.colours;
  const std::size_t neighbour_count = quotient.count_neighbours();
  if (is_dense && neighbour_count > max_small_size) {
    Graph refined = quotient.graph;
    const auto poll_interrupt = [&](std::size_t) { executor_.check_interrupt(); };
    refine_colours(refined, poll_interrupt, quotient.twin_classes);
    const std::size_t cell_count = count_cells(refined);
    auto order = order_by_colour(refined);
    // The search lists isolated vertices by descending colour, unless the partition is discrete.
    if (cell_count < neighbour_count) std::reverse(order.begin(), order.end());
    std::stable_sort(order.begin(), order.end(),
                     [&](auto a, auto b) { return colours[a] < colours[b]; });
    const QuotientGraph merged = merge_twins(reorder(quotient, order));
    if (merged.twin_classes.size() == cell_count) {
      write_twin_compressed(merged, code_);
      return code_;
    }
  }
  const PatternSnapshots expanded(expand_quotient(quotient), limit::max_window_length);
  return encode(expanded.window(), expanded.labels());
}

Code Encoder::encode_small_window(Span<WindowSnapshot> window, std::uint32_t ego_label) {
  const Span<std::uint32_t> colours = merged_.colours();
  for (std::size_t vertex = 0; vertex < vertex_count_; ++vertex) {
    scores_[vertex] = pack_uint32(colours[vertex], score_without_triads);
  }
  const bool has_triads = merged_.triad_count() > 0;
  if (has_triads) score_triads(window);
  sort_by_score();
  const bool is_canonical = !has_triads || refine_ties();
  const Code code = write_small_code(ego_label, has_triads);
  return is_canonical ? code : search_canonical_code(code);
}

// Subtracts the triad weights from scores_, and fills pair_keys_.
void Encoder::score_triads(Span<WindowSnapshot> window) {
  const std::size_t size = vertex_count_;
  std::uint16_t* const pair_keys = pair_keys_.data();
  std::fill_n(pair_keys, size * size, 0);
  std::array<std::uint64_t, max_small_size> weights;
  const Span<std::uint32_t> colours = merged_.colours();
  const std::uint32_t* vertices = merged_.snapshot_vertices();
  for (const auto [snapshot, bit] : window) {
    for (std::size_t index = 0; index < snapshot->degree; ++index) {
      weights[index] = get_triad_weight(colours[vertices[index]], bit);
    }
    for (const std::uint32_t triad : snapshot->triads()) {
      const std::size_t a = vertices[get_high16(triad)];
      const std::size_t b = vertices[get_low16(triad)];
      pair_keys[b * size + a] = pair_keys[a * size + b] |= bit;
      scores_[a] -= weights[get_low16(triad)];
      scores_[b] -= weights[get_high16(triad)];
    }
    vertices += snapshot->degree;
  }
}

// A rank sort into order_. It is quadratic, but has no branch to mispredict.
void Encoder::sort_by_score() {
  const std::size_t size = vertex_count_;
  std::array<std::uint64_t, max_small_size + 3> keys;
  for (std::size_t vertex = 0; vertex < size; ++vertex) keys[vertex] = scores_[vertex] | vertex;
  // The loop ranks four vertices per iteration. Padding keys get the rank `size`.
  std::fill_n(&keys[size], 3, UINT64_MAX);
  for (std::uint32_t vertex = 0; vertex < size; vertex += 4) {
    std::array<std::uint32_t, 4> ranks{};
    for (std::size_t other = 0; other < size; ++other) {
      ranks[0] += keys[other] < keys[vertex];
      ranks[1] += keys[other] < keys[vertex + 1];
      ranks[2] += keys[other] < keys[vertex + 2];
      ranks[3] += keys[other] < keys[vertex + 3];
    }
    order_[ranks[0]] = vertex;
    order_[ranks[1]] = vertex + 1;
    order_[ranks[2]] = vertex + 2;
    order_[ranks[3]] = vertex + 3;
  }
}

// Requires that vertices `a` and `b` have the same colour.
bool Encoder::are_twins(std::size_t a, std::size_t b) const {
  const std::uint16_t* const row_a = &pair_keys_[a * vertex_count_];
  const std::uint16_t* const row_b = &pair_keys_[b * vertex_count_];
  std::size_t difference_count = 0;
  for (std::size_t column = 0; column < vertex_count_; ++column) {
    difference_count += row_a[column] != row_b[column];
  }
  // The rows of adjacent twins differ in columns `a` and `b`, because the diagonal is 0.
  return difference_count == (row_a[b] != 0 ? 2 : 0);
}

// Returns a mask of the ranks whose vertex has the same score as its predecessor but is not its
// twin. Tied vertices outside `triad_vertex_mask` are isolated, and so are always twins.
std::uint64_t Encoder::find_unresolved_ties(std::uint64_t triad_vertex_mask) const {
  std::uint64_t tie_mask = 0;
  for (std::size_t rank = 1; rank < vertex_count_; ++rank) {
    const std::uint64_t is_tied = scores_[order_[rank - 1]] == scores_[order_[rank]];
    tie_mask |= (is_tied & triad_vertex_mask >> order_[rank]) << rank;
  }
  for (std::uint64_t remaining = tie_mask; remaining != 0; remaining &= remaining - 1) {
    const unsigned rank = __builtin_ctzll(remaining);
    tie_mask ^= std::uint64_t{are_twins(order_[rank - 1], order_[rank])} << rank;
  }
  return tie_mask;
}

// Runs colour refinement on the cells with unresolved ties. Returns whether only twins remain tied.
bool Encoder::refine_ties() {
  std::uint64_t triad_vertex_mask = 0;
  for (std::size_t vertex = 0; vertex < vertex_count_; ++vertex) {
    triad_vertex_mask |= std::uint64_t{get_low32(scores_[vertex]) != score_without_triads}
                         << vertex;
  }
  for (std::size_t previous_cell_count = 0;;) {
    const std::uint64_t tie_mask = find_unresolved_ties(triad_vertex_mask);
    if (tie_mask == 0) return true;
    std::array<std::uint32_t, max_small_size> vertex_cells;
    std::size_t cell_count = 1;
    std::uint64_t unresolved_cell_mask = 0;
    vertex_cells[order_[0]] = 0;
    for (std::size_t rank = 1; rank < vertex_count_; ++rank) {
      cell_count += scores_[order_[rank - 1]] != scores_[order_[rank]];
      vertex_cells[order_[rank]] = cell_count - 1;
      unresolved_cell_mask |= (tie_mask >> rank & 1U) << (cell_count - 1);
    }
    if (cell_count == std::exchange(previous_cell_count, cell_count)) return false;
    for (std::size_t vertex = 0; vertex < vertex_count_; ++vertex) {
      std::uint64_t hash = 0;
      if ((unresolved_cell_mask >> vertex_cells[vertex] & 1U) != 0) {
        for (std::size_t other = 0; other < vertex_count_; ++other) {
          hash += mix_bits(
              pack_uint16(vertex_cells[other], pair_keys_[vertex * vertex_count_ + other]));
        }
      }
      scores_[vertex] = pack_uint32(vertex_cells[vertex], get_high32(hash) << vertex_bits);
    }
    sort_by_score();
  }
}

// Equivalent to write_code(), but reads the adjacency matrix instead of an edge list.
Code Encoder::write_small_code(std::uint32_t ego_label, bool has_triads) {
  const std::size_t size = vertex_count_;
  const std::uint32_t* const order = order_.data();
  std::uint32_t* const code = ensure_size(code_, 2 + max_small_size + choose_two(max_small_size));
  std::uint32_t* output = code;
  *output++ = pack_uint16(size, ego_label);
  const Span<std::uint32_t> colours = merged_.colours();
  for (std::size_t rank = 0; rank < size; ++rank) *output++ = colours[order[rank]];
  std::uint32_t skip_field = 0;  // the number of skipped pairs, in the high 16 bits
  for (std::size_t row = 0; has_triads && row + 1 < size; ++row) {
    const std::uint16_t* const keys = &pair_keys_[order[row] * size];
    for (std::size_t column = row + 1; column < size; ++column) {
      // Branch-free: the word is always stored, but only an edge advances `output` and resets the
      // skip.
      const std::uint32_t key = keys[order[column]];
      const std::uint32_t is_edge = key != 0;
      *output = skip_field | key;
      output += is_edge;
      skip_field = (skip_field + pack_uint16(1, 0)) & (is_edge - 1);
    }
  }
  return {code, static_cast<std::size_t>(output - code)};
}

// Writes the window to large_window_.graph, with its vertices in order_. Returns true if colour
// refinement has distinguished all of them. The order is then that of find_canonical_order(), and
// there are no twins. Otherwise they are only sorted by colour.
bool Encoder::order_large_window(Span<WindowSnapshot> window) {
  check_neighbour_count(vertex_count_);
  executor_.check_interrupt();
  const Span<std::uint32_t> colours = merged_.colours();
  Graph unordered{{colours.begin(), colours.end()}, {}};
  order_ = order_by_colour(unordered);
  Graph& graph = large_window_.graph;
  if (!KeyMatrix::is_efficient(merged_)) {
    merged_.for_each_triad(window, [&](auto a, auto b, auto bit) {
      unordered.edges.push_back({a, b, bit});
    });
    graph = reorder(unordered, order_);
    return false;
  }
  key_matrix_.assign(merged_, window);
  key_matrix_.write_graph(colours, order_, graph);
  std::vector<std::uint32_t> sorted_colours = graph.colours;
  refine_colours(graph, [&](std::size_t) { executor_.check_interrupt(); });
  if (count_cells(graph) < vertex_count_) {
    graph.colours = std::move(sorted_colours);
    return false;
  }
  noncanonical_order_ = order_;
  for (std::size_t rank = 0; rank < vertex_count_; ++rank) {
    order_[graph.colours[rank]] = noncanonical_order_[rank];
  }
  key_matrix_.write_graph(colours, order_, graph);
  return true;
}

// `noncanonical_code` is the window serialised in order_, which this function makes canonical.
// Symmetric windows recur, so results are cached.
Code Encoder::search_canonical_code(Code noncanonical_code) {
  const SearchResult* result = find_search_result(noncanonical_code);
  if (result == nullptr) {
    const Pattern pattern = read_code(noncanonical_code);
    SearchResult found{{}, find_canonical_order(pattern.graph, executor_)};
    write_code({pattern.ego_label, reorder(pattern.graph, found.order)}, found.code);
    result = &store_search_result(noncanonical_code, std::move(found));
  }
  noncanonical_order_.assign(order_.data(), order_.data() + vertex_count_);
  for (std::size_t rank = 0; rank < vertex_count_; ++rank) {
    order_[rank] = noncanonical_order_[result->order[rank]];
  }
  return result->code;
}

const Encoder::SearchResult* Encoder::find_search_result(Code input) const {
  const std::uint32_t id = search_inputs_.find(input);
  return id == CodeTable::not_found ? nullptr : &search_results_[id];
}

const Encoder::SearchResult& Encoder::store_search_result(Code input, SearchResult result) {
  constexpr std::size_t max_cached_word_count = 8'000'000;
  if (cached_word_count_ > max_cached_word_count) {
    search_inputs_ = CodeTable();
    search_results_.clear();
    cached_word_count_ = 0;
  }
  search_inputs_.insert(input);
  cached_word_count_ += input.size() + result.code.size();
  return search_results_.emplace_back(std::move(result));
}

}  // namespace hetn
