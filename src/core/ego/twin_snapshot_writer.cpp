#include "ego/twin_snapshot_writer.h"

#include <algorithm>

#include "base/sorting.h"

namespace hetn {
namespace {

// Adjacency lists of the quotient graph: for each twin class, its neighbouring classes and the
// pairs of classes that form a triad with it.
struct TwinAdjacency {
  using ClassPair = TwinClasses::ClassPair;

  explicit TwinAdjacency(const TwinClasses& classes) {
    neighbour_offsets = counting_sort(classes.size(), neighbours, [&](auto emit) {
      for (const auto [a, b] : classes.class_links()) {
        emit(a, b);
        if (a != b) emit(b, a);
      }
    });
    triad_offsets = counting_sort(classes.size(), triads, [&](auto emit) {
      for (const auto [a, b, c] : classes.class_triads()) {
        emit(a, ClassPair{b, c});
        if (b != a) emit(b, ClassPair{a, c});
        if (c != b) emit(c, ClassPair{a, b});
      }
    });
  }

  Span<std::uint32_t> get_neighbours(std::size_t ego_class) const {
    return Span<std::uint32_t>(neighbours)
        .slice(neighbour_offsets[ego_class], neighbour_offsets[ego_class + 1]);
  }
  Span<ClassPair> get_triads(std::size_t ego_class) const {
    return Span<ClassPair>(triads).slice(triad_offsets[ego_class], triad_offsets[ego_class + 1]);
  }

  std::vector<std::uint32_t> neighbours;
  std::vector<ClassPair> triads;
  std::vector<std::size_t> neighbour_offsets;
  std::vector<std::size_t> triad_offsets;
};

// Returns an ego snapshot with the degree and triad count of any member of `ego_class`. Its `words`
// and `ego` are not set.
EgoSnapshot make_class_prototype(const TwinClasses& classes, const TwinAdjacency& adjacency,
                                 std::uint32_t ego_class, std::uint32_t snapshot) {
  const auto count_alters = [&](std::uint32_t twin_class) -> std::uint64_t {
    return classes.get_members(twin_class).size() - (twin_class == ego_class ? 1 : 0);
  };
  std::uint64_t degree = 0;
  for (const std::uint32_t twin_class : adjacency.get_neighbours(ego_class)) {
    degree += count_alters(twin_class);
  }
  check_neighbour_count(degree);
  std::uint64_t triad_count = 0;
  for (const auto [a, b] : adjacency.get_triads(ego_class)) {
    triad_count += a == b ? choose_two(count_alters(a)) : count_alters(a) * count_alters(b);
  }
  return {nullptr, static_cast<std::uint32_t>(triad_count), snapshot, 0,
          static_cast<std::uint16_t>(degree)};
}

void write_uncompressed_words(const TwinClasses& classes, const TwinAdjacency& adjacency,
                              std::uint32_t ego_class, std::uint32_t ego, std::uint32_t* words) {
  std::uint32_t* next_word = words;
  for (const std::uint32_t twin_class : adjacency.get_neighbours(ego_class)) {
    const Span<std::uint32_t> members = classes.get_members(twin_class);
    next_word = std::remove_copy(members.begin(), members.end(), next_word, ego);
  }
  std::uint32_t* const neighbours_end = next_word;
  std::sort(words, neighbours_end);
  const auto find_index = [&](std::uint32_t node) {
    return std::lower_bound(words, neighbours_end, node) - words;
  };
  for (const auto [class_a, class_b] : adjacency.get_triads(ego_class)) {
    for (const std::uint32_t a : classes.get_members(class_a)) {
      for (const std::uint32_t b : classes.get_members(class_b)) {
        if (a == ego || b == ego || (class_a == class_b && a >= b)) continue;
        *next_word++ = pack_uint16(find_index(std::min(a, b)), find_index(std::max(a, b)));
      }
    }
  }
}

// `members` is a copy of classes.all_members() that precedes `words` in the same allocation.
// `index_buffer` has one element per class. Returns the end of the words written.
std::uint32_t* write_twin_compressed_words(const TwinClasses& classes,
                                           const TwinAdjacency& adjacency, std::uint32_t ego_class,
                                           const std::uint32_t* members,
                                           std::vector<std::uint32_t>& index_buffer,
                                           std::uint32_t* words) {
  const Span<std::uint32_t> neighbours = adjacency.get_neighbours(ego_class);
  const Span<TwinClasses::ClassPair> triads = adjacency.get_triads(ego_class);
  std::uint32_t* next_word = words;
  *next_word++ = neighbours.size();
  *next_word++ = triads.size();
  for (std::uint32_t index = 0; index < neighbours.size(); ++index) {
    const Span<std::uint32_t> class_members = classes.get_members(neighbours[index]);
    const std::ptrdiff_t member_offset = class_members.begin() - classes.all_members().begin();
    index_buffer[neighbours[index]] = index;
    *next_word++ = words - (members + member_offset);
    *next_word++ = class_members.size();
  }
  for (const auto [a, b] : triads) *next_word++ = pack_uint16(index_buffer[a], index_buffer[b]);
  return next_word;
}

}  // namespace

void append_twin_ego_snapshots(const TwinClasses& classes, std::uint32_t snapshot,
                               TwinCompression compression, Arena<std::uint32_t>& words,
                               std::vector<EgoSnapshot>& output) {
  const TwinAdjacency adjacency(classes);
  const Span<std::uint32_t> members = classes.all_members();
  const std::size_t max_word_count = members.size() + 2 * classes.size() +
                                     2 * adjacency.neighbours.size() + adjacency.triads.size();
  std::uint32_t* const stored_members = words.allocate(max_word_count);
  std::uint32_t* next_word = std::copy(members.begin(), members.end(), stored_members);
  std::vector<std::uint32_t> index_buffer(classes.size());
  for (std::uint32_t ego_class = 0; ego_class < classes.size(); ++ego_class) {
    EgoSnapshot ego_snapshot = make_class_prototype(classes, adjacency, ego_class, snapshot);
    const bool is_reducible = EgoSnapshot::may_be_dense(ego_snapshot.triad_count) &&
                              2 * adjacency.get_neighbours(ego_class).size() <= ego_snapshot.degree;
    ego_snapshot.is_twin_compressed =
        ego_snapshot.is_dense() ||
        (is_reducible && compression == TwinCompression::dense_or_reducible);
    if (ego_snapshot.is_twin_compressed) {
      ego_snapshot.words = next_word;
      next_word = write_twin_compressed_words(classes, adjacency, ego_class, stored_members,
                                              index_buffer, next_word);
    }
    for (const std::uint32_t ego : classes.get_members(ego_class)) {
      ego_snapshot.ego = ego;
      if (!ego_snapshot.is_twin_compressed) {
        std::uint32_t* const ego_words =
            words.allocate(ego_snapshot.degree + ego_snapshot.triad_count);
        write_uncompressed_words(classes, adjacency, ego_class, ego, ego_words);
        ego_snapshot.words = ego_words;
      }
      output.push_back(ego_snapshot);
    }
  }
}

}  // namespace hetn
