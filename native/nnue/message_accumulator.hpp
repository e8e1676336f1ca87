// The incremental half of a message network (message_network.hpp). A move changes the
// neighbourhoods of at most 11 stones, and so the embeddings of at most 25, on any size of board.
#pragma once

#include <array>

#include "message_network.hpp"
#include "stone_features.hpp"

namespace clobber {

// It points into those of the positions before it, so they must outlive it, and it is not copied.
template <class Bits>
struct MessageAccumulator {
  MessageAccumulator() {}  // NOLINT(*-use-equals-default): so that no embedding is cleared
  MessageAccumulator(const MessageAccumulator&) = delete;
  MessageAccumulator& operator=(const MessageAccumulator&) = delete;

  Scene<Bits> scene;
  MessageNetwork::Pools pools;
  std::array<const MessageNetwork::Embedding*, kWidth<Bits>> embeddings;  // by square
  std::array<MessageNetwork::Embedding, kWidth<Bits>> changed;            // by the last move
};

// The caller sets a scene's stones, heights and record; all else follows from them here.
template <class Bits, bool HasTowers>
class MessageTransformer {
 public:
  using Accumulator = MessageAccumulator<Bits>;

  MessageTransformer(const MessageNetwork& network, int stride)
      : network_(network), features_(stride), stride_(stride) {}

  void refresh(Accumulator& accumulator) const {
    features_.refresh(accumulator.scene);
    embed_all(accumulator);
  }

  [[gnu::noinline, gnu::flatten]] void update(const Accumulator& before, Move move,
                                              Accumulator& next) const {
    const Stones<Bits>& stones = next.scene.stones;
    const Bits changed = features_.update(before.scene, move, next.scene);
    if (HasTowers && before.scene.record != next.scene.record) return embed_all(next);

    copy_by_vectors<kWidth<Bits>>(before.embeddings.data(), next.embeddings.data());
    MessageNetwork::Pools pools;
    pools.assign_turned(before.pools);
    // The stone that was taken leaves too, though its square is filled again.
    const Bits taken = move.is_pass() ? Bits{} : bit<Bits>(move.to);
    for_each_square((before.scene.stones.all() ^ stones.all()) | taken, [&](int square) {
      pools.replace(*before.embeddings[square], kNothing, has(before.scene.stones.theirs, square));
      next.embeddings[square] = &kNothing;
    });
    embed((changed | neighbours(changed, stride_)) & stones.all(), pools, next);
  }

  // Calls `visit(move, prior)` for each step of the mover on to one of `targets`.
  template <class Visit>
  [[gnu::flatten]] void for_each_prior(const Scene<Bits>& scene, const Bits& targets,
                                       Visit visit) const {
    const Bits movers = scene.stones.mine & neighbours(targets, stride_);
    std::array<MessageNetwork::PolicyUnits, kWidth<Bits>> as_mover, as_target;
    const auto sum_up = [&](const Bits& squares, MoveRole role, auto& sums) {
      for_each_square(squares, [&](int square) {
        MessageNetwork::PolicyUnits sum{};
        features_.for_each_feature(scene, square,
                                   [&](int feature) { sum += network_.policy(feature, role); });
        sums[square].assign(sum);
      });
    };
    sum_up(movers, kAroundMover, as_mover);
    sum_up(targets & neighbours(movers, stride_), kAroundTarget, as_target);
    const auto sources = step_sources(movers, targets, stride_);
#pragma GCC unroll 1
    for (int direction = 0; direction < kDirections; ++direction) {
      for_each_square(sources[direction], [&](int from) {
        const int to = from + features_.step(direction);
        MessageNetwork::PolicyUnits sum;
        sum.assign(as_mover[from]), sum += as_target[to];
        features_.for_each_own_feature(scene, from, direction, [&](int feature, MoveRole role) {
          sum += network_.policy(feature, role);
        });
        visit(Move{std::uint16_t(from), std::uint16_t(to)}, network_.prior(sum));
      });
    }
  }

 private:
  using Embedding = MessageNetwork::Embedding;
  static constexpr Embedding kNothing{};

  [[gnu::noinline, gnu::flatten]] void embed_all(Accumulator& accumulator) const {
    accumulator.embeddings.fill(&kNothing);
    MessageNetwork::Pools pools{};
    embed(accumulator.scene.stones.all(), pools, accumulator);
  }

  // Replaces the embeddings of these stones. Callers inline it, so the pools stay in registers.
  void embed(const Bits& squares, MessageNetwork::Pools& pools, Accumulator& accumulator) const {
    Embedding* place = accumulator.changed.data();
    for_each_square(squares, [&](int square) {
      Embedding sum{};
      features_.for_each_feature(accumulator.scene, square,
                                 [&](int feature) { sum += network_.stone(feature); });
      sum.rectify();
      pools.replace(*accumulator.embeddings[square], sum,
                    has(accumulator.scene.stones.mine, square));
      place->assign(sum);
      accumulator.embeddings[square] = place++;
    });
    accumulator.pools.difference.assign(pools.difference), accumulator.pools.all.assign(pools.all);
  }

  const MessageNetwork& network_;
  StoneFeatures<Bits, HasTowers> features_;
  int stride_;
};

}  // namespace clobber
