#include "signature/quotient_graph.h"

#include <algorithm>
#include <utility>

#include "base/sorting.h"

namespace hetn {
namespace {

struct AdjacencyEntry {
  std::uint32_t vertex;
  std::uint32_t key;
};

// Returns whether classes `a` and `a + 1` are twins, given their sorted adjacency lists.
bool are_twins(const QuotientGraph& quotient, std::uint32_t a, Span<AdjacencyEntry> list_a,
               Span<AdjacencyEntry> list_b) {
  const std::uint32_t b = a + 1;
  if (quotient.graph.colours[a] != quotient.graph.colours[b]) return false;
  if (list_a.size() != list_b.size()) return false;
  std::uint32_t mutual_key = 0;
  for (std::size_t index = 0; index < list_a.size(); ++index) {
    const AdjacencyEntry& entry_a = list_a[index];
    const AdjacencyEntry& entry_b = list_b[index];
    // `a` and `b` are consecutive, so the edge between them has the same index in both lists.
    if (entry_a.vertex == b && entry_b.vertex == a) {
      mutual_key = entry_a.key;
    } else if (entry_a.vertex != entry_b.vertex || entry_a.key != entry_b.key) {
      return false;
    }
  }
  const auto matches_mutual_key = [&](const TwinClass& twin_class) {
    return twin_class.size == 1 || twin_class.inner_key == mutual_key;
  };
  return matches_mutual_key(quotient.twin_classes[a]) &&
         matches_mutual_key(quotient.twin_classes[b]);
}

}  // namespace

std::size_t QuotientGraph::count_neighbours() const {
  std::size_t total = 0;
  for (const TwinClass& twin_class : twin_classes) total += twin_class.size;
  return total;
}

EgoSnapshot QuotientGraph::get_snapshot_sizes(std::uint32_t bit) const {
  EgoSnapshot snapshot{nullptr, 0, 0, 0, 0};
  for (std::size_t vertex = 0; vertex < twin_classes.size(); ++vertex) {
    const auto [size, inner_key] = twin_classes[vertex];
    if ((get_high16(graph.colours[vertex]) & bit) != 0) snapshot.degree += size;
    if ((inner_key & bit) != 0) snapshot.triad_count += choose_two(size);
  }
  for (const auto [a, b, key] : graph.edges) {
    if ((key & bit) != 0) snapshot.triad_count += twin_classes[a].size * twin_classes[b].size;
  }
  return snapshot;
}

bool QuotientGraph::has_dense_snapshot() const {
  std::uint32_t key_union = 0;
  for (const std::uint32_t colour : graph.colours) key_union |= get_high16(colour);
  for (; key_union != 0; key_union &= key_union - 1) {
    if (get_snapshot_sizes(1U << __builtin_ctz(key_union)).is_dense()) return true;
  }
  return false;
}

QuotientGraph as_quotient_graph(Pattern pattern) {
  std::vector<TwinClass> singletons(pattern.graph.size(), {1, 0});
  return {pattern.ego_label, std::move(pattern.graph), std::move(singletons)};
}

Pattern expand_quotient(const QuotientGraph& quotient) {
  Graph graph;
  for (std::size_t vertex = 0; vertex < quotient.twin_classes.size(); ++vertex) {
    graph.colours.insert(graph.colours.end(), quotient.twin_classes[vertex].size,
                         quotient.graph.colours[vertex]);
  }
  for_each_edge_run(quotient, [&](auto row, auto first, auto end, auto key) {
    for (std::uint32_t column = first; column < end; ++column) {
      graph.edges.push_back({row, column, key});
    }
  });
  return {quotient.ego_label, std::move(graph)};
}

QuotientGraph reorder(const QuotientGraph& quotient, Span<std::uint32_t> order) {
  QuotientGraph result{quotient.ego_label, reorder(quotient.graph, order), {}};
  result.twin_classes.reserve(order.size());
  for (const std::uint32_t vertex : order) {
    result.twin_classes.push_back(quotient.twin_classes[vertex]);
  }
  return result;
}

QuotientGraph merge_twins(const QuotientGraph& quotient) {
  const Graph& graph = quotient.graph;
  std::vector<AdjacencyEntry> adjacency;
  const auto offsets = counting_sort(graph.size(), adjacency, [&](auto emit) {
    for (const Edge& edge : graph.edges) {
      emit(edge.a, AdjacencyEntry{edge.b, edge.key});
      emit(edge.b, AdjacencyEntry{edge.a, edge.key});
    }
  });
  const auto get_list = [&](std::size_t vertex) {
    return Span<AdjacencyEntry>(adjacency).slice(offsets[vertex], offsets[vertex + 1]);
  };
  QuotientGraph merged{quotient.ego_label, {}, {}};
  std::vector<std::uint32_t> new_index(graph.size());
  for (std::uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
    if (vertex > 0 && are_twins(quotient, vertex - 1, get_list(vertex - 1), get_list(vertex))) {
      merged.twin_classes.back().size += quotient.twin_classes[vertex].size;
    } else {
      merged.graph.colours.push_back(graph.colours[vertex]);
      merged.twin_classes.push_back(quotient.twin_classes[vertex]);
    }
    new_index[vertex] = merged.twin_classes.size() - 1;
  }
  const auto is_representative = [&](std::uint32_t vertex) {
    return vertex == 0 || new_index[vertex] != new_index[vertex - 1];
  };
  for (const auto [a, b, key] : graph.edges) {
    if (new_index[a] == new_index[b]) merged.twin_classes[new_index[a]].inner_key = key;
    if (is_representative(a) && is_representative(b)) {
      merged.graph.edges.push_back({new_index[a], new_index[b], key});
    }
  }
  return merged;
}

void write_twin_compressed(const QuotientGraph& quotient, std::vector<std::uint32_t>& code) {
  constexpr std::uint32_t max_run_length = 0xffff;
  const Graph& graph = quotient.graph;
  code = {pack_uint16(0, quotient.ego_label),
          pack_uint16(quotient.count_neighbours(), graph.size())};
  for (const TwinClass& twin_class : quotient.twin_classes) {
    code.push_back(pack_uint16(twin_class.size, twin_class.inner_key));
  }
  code.insert(code.end(), graph.colours.begin(), graph.colours.end());
  std::uint64_t next_index = 0;
  for (auto edge = graph.edges.begin(); edge != graph.edges.end();) {
    const auto [row, column, key] = *edge;
    const std::uint64_t pair_index = get_pair_index(row, column, graph.size());
    for (std::uint64_t gap = pair_index - next_index; gap > 0; gap -= get_high16(code.back())) {
      code.push_back(pack_uint16(std::min<std::uint64_t>(gap, max_run_length), 0));
    }
    std::uint32_t length = 0;
    for (; edge != graph.edges.end() && edge->a == row && edge->b == column + length &&
           edge->key == key;
         ++edge) {
      ++length;
    }
    code.push_back(pack_uint16(length, key));
    next_index = pair_index + length;
  }
}

QuotientGraph read_twin_compressed(Code code) {
  const std::size_t class_count = get_low16(code[1]);
  const Code colours = code.slice(2 + class_count, 2 + 2 * class_count);
  QuotientGraph quotient{get_low16(code[0]), {{colours.begin(), colours.end()}, {}}, {}};
  for (const std::uint32_t word : code.slice(2, 2 + class_count)) {
    quotient.twin_classes.push_back({get_high16(word), get_low16(word)});
  }
  std::uint32_t row = 0;
  std::uint32_t column = 1;
  for (const std::uint32_t word : code.slice(2 + 2 * class_count, code.size())) {
    while (column >= class_count) {
      ++row;
      column -= class_count - row - 1;
    }
    for (std::uint32_t offset = 0; get_low16(word) != 0 && offset < get_high16(word); ++offset) {
      quotient.graph.edges.push_back({row, column + offset, get_low16(word)});
    }
    column += get_high16(word);
  }
  return quotient;
}

void write_canonical_code(const Pattern& pattern, std::vector<std::uint32_t>& code) {
  if (EgoSnapshot::may_be_dense(pattern.graph.edges.size())) {
    const QuotientGraph quotient = as_quotient_graph(pattern);
    if (quotient.has_dense_snapshot()) return write_twin_compressed(merge_twins(quotient), code);
  }
  std::vector<std::uint32_t> code_16_bit;
  std::vector<std::uint32_t> buffer;
  write_code(pattern, code_16_bit);
  const Code compressed = compress_to_8_bit(code_16_bit, buffer);
  code.assign(compressed.begin(), compressed.end());
}

}  // namespace hetn
