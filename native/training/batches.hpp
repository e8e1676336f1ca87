// Played positions as the inputs of training/engine/model.py. The features are read by the code
// that the engine reads them with, so the two cannot differ.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

#include "search_play.hpp"

namespace clobber {

// A matrix of zeros and ones, as the columns of each row's ones (the CSR format).
struct SparseRows {
  std::vector<std::int32_t> columns, offsets{0};

  void end_row() { offsets.push_back(std::int32_t(columns.size())); }
  [[nodiscard]] int rows() const { return int(offsets.size()) - 1; }

  [[nodiscard]] SparseRows transposed(int width) const {
    SparseRows result{std::vector<std::int32_t>(columns.size()),
                      std::vector<std::int32_t>(width + 1)};
    for (const int column : columns) {
      if (column >= width) throw std::invalid_argument("a feature is out of range");
      ++result.offsets[column];
    }
    std::inclusive_scan(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
    for (int row = rows() - 1; row >= 0; --row) {
      for (int i = offsets[row]; i < offsets[row + 1]; ++i) {
        result.columns[--result.offsets[columns[i]]] = row;
      }
    }
    return result;
  }
};

struct ValueBatch {
  SparseRows stones;      // a stone's features
  SparseRows sides;       // the mover's stones, then the opponent's, of each position
  SparseRows neighbours;  // twice the number of each stone beside a stone; 1 more if it is alike
};

struct PolicyBatch {
  SparseRows moves;      // a move's features, each in its role
  SparseRows positions;  // a position's moves
  std::vector<std::int16_t> scores;
};

template <bool HasTowers>
class PlayedScene {
 public:
  using Bits = TrainingBits;

  explicit PlayedScene(const PlayedPosition& position)
      : features_(checked(position.stride)), scene_{{}, heights_.data(), position.record, {}} {
    for (int square = 0; square < kWidth<Bits>; ++square) {
      const int cell = position.cells[square];  // NOLINT(*-signed-char-misuse): a number
      scene_.stones.mine |= Bits(cell > 0) << square;
      scene_.stones.theirs |= Bits(cell < 0) << square;
      heights_[square] = std::uint16_t(std::abs(cell));
    }
    features_.refresh(scene_);
  }

  void add_to(ValueBatch& batch, bool with_neighbours) const {
    std::array<int, kWidth<Bits>> numbers;
    for (const Bits& side : {scene_.stones.mine, scene_.stones.theirs}) {
      for_each_square(side, [&](int square) {
        batch.sides.columns.push_back(numbers[square] = batch.stones.rows());
        features_.for_each_feature(scene_, square, [&](int feature) {
          if (feature != Neighbourhoods::kNoFeature) batch.stones.columns.push_back(feature);
        });
        batch.stones.end_row();
      });
      batch.sides.end_row();
    }
    if (!with_neighbours) return;
    for (const Bits& side : {scene_.stones.mine, scene_.stones.theirs}) {
      for_each_square(side, [&](int square) {
        const Bits beside = neighbours(bit<Bits>(square), features_.step(2)) & scene_.stones.all();
        for_each_square(beside, [&](int near) {
          batch.neighbours.columns.push_back(2 * numbers[near] + int(has(side, near)));
        });
        batch.neighbours.end_row();
      });
    }
  }

  void add_to(PolicyBatch& batch, const RankedPosition& ranked) const {
    const auto add = [&](int feature, MoveRole role) {
      if (feature == Neighbourhoods::kNoFeature) return;
      batch.moves.columns.push_back(feature * kMoveRoles + role);
    };
    const auto sources = step_sources(scene_.stones.mine, scene_.stones.all(), features_.step(2));
    for (int direction = 0; direction < kDirections; ++direction) {
      for_each_square(sources[direction], [&](int from) {
        if (ranked.scores[direction][from] == RankedPosition::kNoMove) return;
        batch.scores.push_back(ranked.scores[direction][from]);
        batch.positions.columns.push_back(batch.moves.rows());
        features_.for_each_feature(scene_, from, [&](int feature) { add(feature, kAroundMover); });
        features_.for_each_feature(scene_, from + features_.step(direction),
                                   [&](int feature) { add(feature, kAroundTarget); });
        features_.for_each_own_feature(scene_, from, direction, add);
        batch.moves.end_row();
      });
    }
    batch.positions.end_row();
  }

 private:
  static int checked(int stride) {
    if (stride < 3 || stride >= kWidth<Bits>)
      throw std::invalid_argument("a stride is out of range");
    return stride;
  }

  std::array<std::uint16_t, kWidth<Bits>> heights_;
  StoneFeatures<Bits, HasTowers> features_;
  Scene<Bits> scene_;
};

}  // namespace clobber
