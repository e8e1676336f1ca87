// One writer of a proof. It walks the strategy (walk.hpp), hands its claims in as parts, and learns
// the parts of others.
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "proofs/score_walk.hpp"
#include "proofs/win_walk.hpp"

namespace clobber {

class Writer {
 public:
  struct Part {
    std::size_t claims;
    std::vector<std::string> frames;  // the values, and then the blocks
    std::vector<std::string> used;    // for each known part, a bit for each claim; or nothing
  };

  Writer(Game game, const checker::Rules& rules, Oracle oracle, std::size_t bytes, Budget& budget)
      : game_(game),
        rules_(rules),
        oracle_(std::move(oracle)),
        forms_(rules.has_score ? nullptr : &oracle_.values().forms),
        budget_(budget),
        resources_(bytes, [&budget] { Meter(budget).check(); }),
        inference_(rules, resources_, {}),
        walk_(inference_.claims, resources_) {}

  // Left must be able to get the score, with Right to move. If the part fills up first, it gives
  // the line on which the walk stopped. Throws Stopped.
  std::optional<Walk::Line> prove_score(const checker::Board& board, int score, Walk::Plan plan) {
    ScoreWalk walk(walk_, game_, inference_, score, oracle_, budget_);
    return walk_.follow(std::move(plan), [&] { walk.prove(board); });
  }

  // The same for a win. Left's stones are positive.
  std::optional<Walk::Line> prove_win(const Grid& grid, Walk::Plan plan) {
    const Layout layout(grid);
    const auto prove = [&]<class Bits>(Bits) {
      WinWalk<Bits> walk(walk_, game_, layout, rules_.small_stones, oracle_, budget_);
      walk.prove(Stones<Bits>::from(grid, layout), kZero);
    };
    // Boards that need the middle width are too few to be worth its time to compile.
    return walk_.follow(std::move(plan), [&] {
      layout.width() <= kWidth<Bits64> ? prove(Bits64{}) : prove(Bits384{});
    });
  }

  [[nodiscard]] Game game() const { return game_; }
  [[nodiscard]] bool has_score() const { return rules_.has_score; }

  // The claims that are not yet in a part. If there are any, they become the next known part.
  Part finish_part(std::size_t claims_per_block) {
    const Blocks blocks(walk_.new_claims, forms_, resources_);
    Part part{blocks.order().size(), {blocks.values()}, walk_.known.take_used()};
    for (std::size_t start = 0; start < part.claims; start += claims_per_block) {
      part.frames.push_back(blocks.block(start, claims_per_block));
    }
    if (part.claims > 0) walk_.known.add_own(blocks.order());
    walk_.new_claims.clear();
    return part;
  }

  // Makes a part the next known one, but for its first `skipped` claims. Those have the fewest
  // stones, and so cost least to make again. Throws Malformed.
  void learn(std::string_view values, const std::vector<std::string_view>& blocks,
             std::size_t skipped) {
    if (!walk_.new_claims.empty()) throw std::invalid_argument("a part is not finished");
    const std::vector<Form> listed = forms_ != nullptr ? read_values(values) : std::vector<Form>();
    std::size_t place = 0;
    for (const std::string_view block : blocks) {
      checker::read_block(block, [&](std::string_view name, int stored, checker::Reader&) {
        resources_.tick();
        if (place++ < skipped) return true;
        if (rules_.has_score) {
          walk_.claims.add(name, stored - checker::kZeroScore);
        } else {
          checker::expect(stored < std::ssize(listed) && name.size() >= checker::kCountBytes);
          walk_.claims.add(ClaimKey(name).bytes(), int(listed[stored]));
        }
        return true;
      });
    }
    walk_.known.add_learned(std::min(skipped, place), place);
  }

 private:
  std::vector<Form> read_values(std::string_view bytes) {
    Meter meter(budget_);
    std::vector<Form> listed;
    for (checker::Reader reader(bytes); !reader.at_end();) {
      const auto options = [&](int count) {
        std::vector<Form> forms;
        while (std::ssize(forms) < count) {
          const int number = reader.number();
          checker::expect(number < std::ssize(listed));
          forms.push_back(listed[number]);
        }
        return forms;
      };
      const int lefts = reader.number(), rights = reader.number();
      std::vector<Form> left = options(lefts);
      listed.push_back(forms_->make(left, options(rights), meter));
    }
    return listed;
  }

  Game game_;
  checker::Rules rules_;
  Oracle oracle_;
  Forms* forms_;  // null with a score
  Budget& budget_;
  checker::Resources resources_;
  checker::Inference inference_;  // a walk to a win uses only its table of claims
  Walk walk_;
};

}  // namespace clobber
