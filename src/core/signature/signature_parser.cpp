#include <algorithm>
#include <charconv>

#include "base/hash.h"
#include "base/limits.h"
#include "signature/signature_text.h"

namespace hetn {
namespace {

// A recursive-descent parser for this grammar:
//   signature     = [label] neighbour_run {"-" neighbour_run} ["--" pair_run {"-" pair_run}]
//   neighbour_run = key [label] ["*" length]
//   pair_run      = key ["*" length]
//   label         = "[" text "]"
class SignatureParser {
 public:
  SignatureParser(std::string_view text, LabelNames& labels) : text_(text), labels_(labels) {}

  ParsedSignature parse() {
    result_.pattern.ego_label = parse_label();
    do {
      parse_neighbour_run();
    } while (!is_next_token("--") && consume_token("-"));
    if (consume_token("--")) {
      result_.has_pairs = true;
      do {
        parse_pair_run();
      } while (consume_token("-"));
      if (row_ + 1 != graph().size()) throw_pair_count_error("too few");
    }
    if (position_ != text_.size()) throw_error("unexpected character after a key");
    return std::move(result_);
  }

 private:
  [[noreturn]] void throw_error(const std::string& message) const {
    throw InputError("signature",
                     message + " (at character " + std::to_string(position_ + 1) + ")");
  }

  [[noreturn]] void throw_limit_error(const std::string& noun, std::size_t maximum) const {
    throw_error("too many " + noun + "; the maximum is " + std::to_string(maximum));
  }

  [[noreturn]] void throw_pair_count_error(const std::string& quantifier) const {
    const std::uint64_t expected_count = choose_two(result_.pattern.graph.size());
    throw_error(quantifier + " second-order keys; expected " + std::to_string(expected_count) +
                ", found " + std::to_string(pair_key_count_));
  }

  Graph& graph() { return result_.pattern.graph; }

  // `token` must have one or two characters.
  bool is_next_token(std::string_view token) const {
    return position_ + token.size() <= text_.size() && text_[position_] == token.front() &&
           text_[position_ + token.size() - 1] == token.back();
  }

  bool consume_token(std::string_view token) {
    const bool is_match = is_next_token(token);
    if (is_match) position_ += token.size();
    return is_match;
  }

  std::uint32_t parse_key() {
    std::uint32_t key = 0;
    int digit_count = 0;
    // '0' and '1' differ only in their lowest bit.
    for (; position_ < text_.size() && (text_[position_] | 1) == '1'; ++digit_count) {
      key = 2 * key + (text_[position_++] & 1);
    }
    if (digit_count == 0) throw_error("missing key; expected the digit 0 or 1");
    if (digit_count > limit::max_window_length)
      throw_limit_error("digits in a key", limit::max_window_length);
    if (result_.window_length == 0) result_.window_length = digit_count;
    if (digit_count != result_.window_length) {
      throw_error("keys differ in length; expected " + std::to_string(result_.window_length) +
                  " digits, found " + std::to_string(digit_count));
    }
    return key;
  }

  // Returns 0 if there is no label.
  std::uint32_t parse_label() {
    if (!consume_token("[")) return 0;
    const std::size_t end = text_.find(']', position_);
    if (end == std::string_view::npos) throw_error("unterminated label; expected \"]\"");
    const std::string_view name = text_.substr(position_, end - position_);
    const std::size_t index = std::find(labels_.begin(), labels_.end(), name) - labels_.begin();
    if (index >= limit::max_labels) throw_limit_error("distinct labels", limit::max_labels);
    if (index == labels_.size()) labels_.emplace_back(name);
    position_ = end + 1;
    return index + 1;
  }

  std::uint64_t parse_run_length() {
    if (!consume_token("*")) return 1;
    std::uint32_t run_length = 0;
    const auto [end, status] =
        std::from_chars(text_.data() + position_, text_.data() + text_.size(), run_length);
    if (status != std::errc() || run_length == 0) {
      throw_error("the run length after \"*\" must be a positive 32-bit integer");
    }
    position_ = end - text_.data();
    return run_length;
  }

  void parse_neighbour_run() {
    const std::uint32_t key = parse_key();
    if (key == 0)
      throw_error("a first-order key is 0, so its neighbour is never linked to the ego");
    const std::uint32_t label = parse_label();
    if ((label == 0) != (result_.pattern.ego_label == 0)) {
      throw_error("the ego and its neighbours must be all labelled or all unlabelled");
    }
    const std::uint64_t run_length = parse_run_length();
    if (graph().size() + run_length > limit::max_neighbours) {
      throw_limit_error("neighbours", limit::max_neighbours);
    }
    graph().colours.insert(graph().colours.end(), run_length, pack_uint16(key, label));
  }

  void parse_pair_run() {
    const std::uint32_t key = parse_key();
    const std::uint64_t run_length = parse_run_length();
    const auto& colours = graph().colours;
    pair_key_count_ += run_length;
    if (pair_key_count_ > choose_two(colours.size())) throw_pair_count_error("too many");
    if (key == 0) return skip_pairs(run_length);
    if (graph().edges.size() + run_length > limit::max_signature_triads) {
      throw_limit_error("triads", limit::max_signature_triads);
    }
    for (std::uint64_t index = 0; index < run_length; ++index) {
      if ((key & ~get_high16(colours[row_] & colours[column_])) != 0) {
        throw_error("neighbours " + std::to_string(row_ + 1) + " and " +
                    std::to_string(column_ + 1) +
                    " form a triad in a snapshot in which one is not linked to the ego");
      }
      graph().edges.push_back({row_, column_, key});
      skip_pairs(1);
    }
  }

  // Advances (row_, column_) through the upper triangle.
  void skip_pairs(std::uint64_t count) {
    const std::uint64_t vertex_count = graph().size();
    std::uint64_t column = column_ + count;
    while (column >= vertex_count && row_ + 1 < vertex_count) {
      ++row_;
      column -= vertex_count - row_ - 1;
    }
    column_ = column;
  }

  std::string_view text_;
  LabelNames& labels_;
  std::size_t position_ = 0;
  ParsedSignature result_;
  std::uint64_t pair_key_count_ = 0;
  // The pair that the next second-order key belongs to.
  std::uint32_t row_ = 0;
  std::uint32_t column_ = 1;
};

}  // namespace

ParsedSignature parse_signature(std::string_view text, LabelNames& labels) {
  return SignatureParser(text, labels).parse();
}

std::vector<std::uint32_t> insert_signatures(Span<std::string_view> signatures,
                                             const LabelNames& labels, CodeTable& table,
                                             const Executor& executor) {
  struct HashedCode {
    Code code;
    std::uint32_t hash = 0;
  };
  PerWorker<LabelNames> label_copies(executor);
  PerWorker<Arena<std::uint32_t>> arenas(executor);
  std::vector<HashedCode> codes(signatures.size());
  const auto parse_range = [&](std::size_t first, std::size_t end, std::size_t worker) {
    std::vector<std::uint32_t> code;
    for (std::size_t index = first; index < end; ++index) {
      const auto parsed = parse_signature(signatures[index], label_copies.get(worker, labels));
      write_canonical_code(parsed.pattern, code);
      codes[index] = {arenas.get(worker).store(code), hash_words(code)};
    }
  };
  executor.run_ranges(signatures.size(), 256, parse_range);
  std::vector<std::uint32_t> ids(codes.size());
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (index % 65536 == 0) executor.check_interrupt();
    if (index + 16 < ids.size()) table.prefetch(codes[index + 16].hash);
    ids[index] = table.insert(codes[index].code, codes[index].hash);
  }
  return ids;
}

}  // namespace hetn
