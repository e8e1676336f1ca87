// What a message network (message_network.hpp) is told of each stone: its own 3x3 neighbourhood,
// and that of each stone beside it. So a stone sees 21 squares, and only of its own island.
//
// A neighbourhood is seen from its centre's colour, so it is the same whoever is to move. Its code
// is a number in balanced ternary, with 1 for a stone of that colour and -1 for one of the other:
//
//      243  729 2187
//       27    .   81
//        1    3    9
//
// A stone's own neighbourhood is a feature up to turns and mirrors. The one that it sends to a
// neighbour, its message, is turned to face that neighbour.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "rules/games.hpp"
#include "vectors.hpp"

namespace clobber {

// Right, left, up and down, so that the opposite of a direction is its number XOR 1.
constexpr int kDirections = 4;

class Neighbourhoods {
 public:
  static constexpr int kMaxCode = 3280;
  // An empty square has this code. All of its features are kNoFeature, whose weights are 0.
  static constexpr std::int16_t kEmpty = kMaxCode + 1;
  static constexpr int kNoFeature = 0;
  // With kNoFeature.
  static constexpr int kFeatures = 2705;

  struct Features {
    std::array<std::uint16_t, kDirections> messages;
    std::uint16_t own;
  };

  static constexpr int place_value(int right, int up) {
    constexpr std::array kPowers{1, 3, 9, 27, 0, 81, 243, 729, 2187};
    return kPowers[3 * (up + 1) + right + 1];
  }

  // Indexed by code, which may be negative.
  static const Features* features() {
    static const Neighbourhoods all;
    return &all.features_[kMaxCode];
  }

 private:
  using Window = std::array<std::array<int, 3>, 3>;

  Neighbourhoods() {
    std::array<std::array<std::uint16_t, 2 * kMaxCode + 1>, 2> numbers{};
    std::uint16_t count = 0;
    const auto numbered = [&](bool is_message, int code) {
      std::uint16_t& number = numbers[is_message][kMaxCode + code];
      return number != 0 ? number : number = ++count;
    };
    for (int code = -kMaxCode; code <= kMaxCode; ++code) {
      const Window window = decode(code);
      Features& features = features_[kMaxCode + code];
      int least = kMaxCode;
      for (int direction = 0; direction < kDirections; ++direction) {
        const int sign = direction % 2 == 0 ? 1 : -1;
        const int x = direction < 2 ? sign : 0, y = direction < 2 ? 0 : sign;
        const int facing = std::min(turned(window, x, y, 1), turned(window, x, y, -1));
        if (window[1 + y][1 + x] != 0) features.messages[direction] = numbered(true, facing);
        least = std::min(least, facing);
      }
      features.own = numbered(false, least);
    }
  }

  // A corner that no edge joins to the centre is left out, as in patterns.hpp.
  static Window decode(int code) {
    Window window{};
    for (int place = 0, digits = code + kMaxCode; place < 9; ++place) {
      if (place != 4) window[place / 3][place % 3] = digits % 3 - 1, digits /= 3;
    }
    for (const int y : {0, 2}) {
      for (const int x : {0, 2}) {
        if (window[y][1] == 0 && window[1][x] == 0) window[y][x] = 0;
      }
    }
    return window;
  }

  // The code once the direction (x, y) points up; mirrored if `side` is -1.
  static int turned(const Window& window, int x, int y, int side) {
    int code = 0;
    for (int up = -1; up <= 1; ++up) {
      for (int right = -1; right <= 1; ++right) {
        code += window[1 + up * y - side * right * x][1 + up * x + side * right * y] *
                place_value(right, up);
      }
    }
    return code;
  }

  std::array<Features, 2 * kMaxCode + 2> features_{};
};

// In San Jego a tower also shows its height, to itself and to its neighbours of either colour.
struct HeightFeatures {
  // Low towers are told apart by height. Of others it matters how they stand to the record, the
  // tallest tower that has no enemy beside it.
  static constexpr int kTall = 6, kBelow = 9, kAbove = 4;
  static constexpr int kClasses = kTall * (kBelow + 1 + kAbove);
  static constexpr int kFeatures = 3 * kClasses;
  enum Seen : std::uint8_t { kByItself, kByItsColour, kByTheOther };

  static int feature(int height, int record, Seen seen) {
    return Neighbourhoods::kFeatures + seen * kClasses +
           (kBelow + 1 + kAbove) * (std::min(height, kTall) - 1) +
           std::clamp(height - record, -kBelow, kAbove) + kBelow;
  }
};

constexpr int kStoneFeatures = Neighbourhoods::kFeatures + HeightFeatures::kFeatures;

// The code of every square. There are empty squares all around, so that no look needs a test.
template <class Bits>
class Codes {
 public:
  Codes() { codes_.fill(Neighbourhoods::kEmpty); }

  void copy(const Codes& other) {
    copy_by_vectors<kWidth<Bits>>(&other.codes_[kMargin], &codes_[kMargin]);
  }
  std::int16_t& operator[](int square) { return codes_[kMargin + square]; }
  std::int16_t operator[](int square) const { return codes_[kMargin + square]; }

 private:
  static constexpr int kMargin = std::min(kWidth<Bits>, 256);  // no stride is longer
  alignas(64) std::array<std::int16_t, kWidth<Bits> + 2 * kMargin> codes_;
};

// The stones that the network sees, as their features are read from them.
template <class Bits>
struct Scene {
  Stones<Bits> stones;
  const std::uint16_t* heights;  // null in a game without towers
  int record;
  Codes<Bits> codes;
};

// A move's features are those of its two stones, each in a role of its own.
enum MoveRole : std::uint8_t { kAroundMover, kAroundTarget, kFromMover, kFromTarget, kMoveRoles };

template <class Bits, bool HasTowers>
class StoneFeatures {
 public:
  explicit StoneFeatures(int stride) : steps_{1, -1, stride, -stride} {
    for (int up = -1; up <= 1; ++up) {
      for (int right = -1; right <= 1; ++right) {
        place_values_[kCentre + up * stride + right] =
            std::int16_t(Neighbourhoods::place_value(right, up));
      }
    }
  }

  [[nodiscard]] int step(int direction) const { return steps_[direction]; }

  // Works out the codes of the scene's stones.
  void refresh(Scene<Bits>& scene) const {
    const Stones<Bits>& stones = scene.stones;
    scene.codes = {};
    for_each_square(stones.all(), [&](int square) {
      int code = 0;
      for_each_square(around(bit<Bits>(square)) & stones.all(), [&](int near) {
        code += sign(stones.mine, near) * place_value(near, square);
      });
      scene.codes[square] = std::int16_t(sign(stones.mine, square) * code);
    });
  }

  // The same from the scene before a move, after which whole islands may have been dropped. Returns
  // the stones whose neighbourhoods have changed.
  Bits update(const Scene<Bits>& before, Move move, Scene<Bits>& scene) const {
    scene.codes.copy(before.codes);
    if (move.is_pass() && before.stones.all() == scene.stones.all()) return {};
    Bits changed{};
    if (!move.is_pass()) {
      const int gain = has(before.stones.theirs, move.to) ? 2 : 0;
      scene.codes[move.to] = std::int16_t((1 - gain) * scene.codes[move.to]);
      changed = around(bit<Bits>(move.from) | bit<Bits>(move.to)) & scene.stones.all();
      for_each_square(changed, [&](int square) {
        const int change = gain * place_value(move.to, square) - place_value(move.from, square);
        scene.codes[square] += std::int16_t(sign(scene.stones.theirs, square) * change);
      });
    }
    for_each_square(before.stones.all() ^ scene.stones.all(),
                    [&](int square) { scene.codes[square] = Neighbourhoods::kEmpty; });
    return changed;
  }

  // Some of them may be kNoFeature.
  template <class Visit>
  [[gnu::always_inline]] void for_each_feature(const Scene<Bits>& scene, int square,
                                               Visit visit) const {
    visit(features_[scene.codes[square]].own);
    if constexpr (HasTowers) visit(height_feature(scene, square, HeightFeatures::kByItself));
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      const int near = square + steps_[direction];
      visit(features_[scene.codes[near]].messages[direction ^ 1]);
      if constexpr (HasTowers) {
        if (scene.codes[near] == Neighbourhoods::kEmpty) continue;
        const bool alike = has(scene.stones.mine, square) == has(scene.stones.mine, near);
        visit(height_feature(scene, near,
                             alike ? HeightFeatures::kByItsColour : HeightFeatures::kByTheOther));
      }
    }
  }

  // What a move has beyond the features of its two stones: `visit(feature, role)`.
  template <class Visit>
  [[gnu::always_inline]] void for_each_own_feature(const Scene<Bits>& scene, int from,
                                                   int direction, Visit visit) const {
    const int to = from + steps_[direction];
    visit(features_[scene.codes[from]].messages[direction], kFromMover);
    visit(features_[scene.codes[to]].messages[direction ^ 1], kFromTarget);
    if constexpr (HasTowers) {
      const auto seen =
          has(scene.stones.mine, to) ? HeightFeatures::kByItsColour : HeightFeatures::kByTheOther;
      visit(HeightFeatures::feature(scene.heights[from] + scene.heights[to], scene.record, seen),
            kFromMover);
    }
  }

 private:
  // A stone beside either square of a move is at most two ranks and two files from the other.
  static constexpr int kCentre = 2 * (kMaxSide + 2);

  static int sign(const Bits& positive, int square) { return 2 * int(has(positive, square)) - 1; }

  static int height_feature(const Scene<Bits>& scene, int square, HeightFeatures::Seen seen) {
    return HeightFeatures::feature(scene.heights[square], scene.record, seen);
  }

  [[nodiscard]] int place_value(int square, int seen_from) const {
    return place_values_[kCentre + square - seen_from];
  }

  [[nodiscard]] Bits around(const Bits& squares) const {
    const Bits wide = squares | squares << 1 | squares >> 1;
    return wide | shifted_up(wide, steps_[2]) | shifted_down(wide, steps_[2]);
  }

  const Neighbourhoods::Features* features_ = Neighbourhoods::features();
  std::array<int, kDirections> steps_;
  std::array<std::int16_t, 2 * kCentre + 1> place_values_{};
};

}  // namespace clobber
