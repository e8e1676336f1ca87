// What a walk of a winning strategy keeps: the claims so far, and the line that it is on.
//
// A walk is depth-first, and makes a claim of each position that earlier claims do not settle. It
// prefers a reply that is settled already, which keeps the proof small, and otherwise asks the
// solver. Nothing that it does is trusted.
//
// A claim is made only when all that it rests on is there, so the claims so far are true, and can
// be handed in as a part at any time. The next walk starts at the root again, and passes quickly
// over what is settled. Several writers share the work by learning each other's parts, and by
// taking Right's moves in different orders.
#pragma once

#include <algorithm>
#include <exception>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "checker/claims.hpp"
#include "proofs/blocks.hpp"
#include "proofs/known_parts.hpp"

namespace clobber {

inline void agree(bool agrees) {
  if (!agrees) throw std::logic_error("the solver and the writer disagree");
}
template <class Answer>
Answer agreed(const std::optional<Answer>& answer) {
  agree(answer.has_value());
  return *answer;  // NOLINT(bugprone-unchecked-optional-access): just checked
}

class Walk {
 public:
  // From a root: the places of Right's move, of Left's reply, of his next move, and so on.
  using Line = std::vector<int>;
  // In a line, a move in the small-islands value. Writers number those differently.
  static constexpr int kInTheValue = -1;

  struct Plan {
    unsigned order;           // of Right's moves; writers that work side by side differ in it
    std::size_t most_claims;  // that are not yet in a part
    std::set<Line> lines;     // on which walks have stopped; their replies are kept to
  };

  Walk(checker::Claims& claims, checker::Resources& resources)
      : claims(claims), new_claims(&resources), known(resources) {}

  checker::Claims& claims;
  checker::Deque<NewClaim> new_claims;
  KnownParts known;

  // If the part fills up before `prove` returns, it gives the line on which the walk stopped.
  template <class Prove>
  std::optional<Line> follow(Plan plan, Prove prove) {
    plan_ = std::move(plan), line_.clear();
    try {
      prove();
    } catch (const PartIsFull&) {
      return line_;
    }
    return std::nullopt;
  }

  // Passes on whether a position is settled, and notes the claim that settles it.
  bool settled(bool is_so) {
    if (const auto claim = claims.last_found(); is_so && claim) known.use(*claim);
    return is_so;
  }

  // `reply(i)` for each of Right's steps, which are walked in the plan's order.
  template <class Reply>
  std::vector<int> replies_to_steps(std::size_t steps, Reply reply) {
    std::vector<int> replies(steps);
    // Orders 0 and 1 go from either end and meet once. Each further pair starts somewhere else.
    const std::size_t shift = checker::mix(plan_.order / 2 * (line_.size() + 1)) >> 32;
    for (std::size_t n = 0; n < steps; ++n) {
      const std::size_t i = (shift + (plan_.order % 2 == 0 ? n : steps - 1 - n)) % steps;
      along(int(i), [&] { replies[i] = reply(i); });
    }
    return replies;
  }

  // An exception leaves the line as it is.
  template <class GoOn>
  void along(int move, GoOn go_on) {
    line_.push_back(move);
    go_on();
    line_.pop_back();
  }

  // The reply under which there are claims already. A solver might now choose another.
  [[nodiscard]] std::optional<int> begun_reply(std::size_t steps) const {
    const auto line = plan_.lines.upper_bound(line_);
    if (line == plan_.lines.end() || line->size() <= line_.size() ||
        !std::equal(line_.begin(), line_.end(), line->begin()) ||
        std::ranges::count(line_, kInTheValue) > 0) {
      return std::nullopt;
    }
    const int reply = (*line)[line_.size()];
    return reply >= 0 && std::cmp_less(reply, steps) ? std::optional(reply) : std::nullopt;
  }

  // The file gets the name, and this writer finds the claim again by the key.
  void add_claim(std::string_view name, std::string_view key, int bound,
                 const std::vector<int>& replies) {
    std::string bytes;
    checker::append_number(bytes, replies.size());
    for (const int reply : replies) checker::append_number(bytes, reply);
    const auto memory = new_claims.get_allocator();
    new_claims.push_back({std::pmr::string(name, memory), std::pmr::string(bytes, memory), bound});
    claims.add(key, bound);
    if (new_claims.size() >= plan_.most_claims && !line_.empty()) throw PartIsFull();
  }

 private:
  struct PartIsFull : std::exception {};

  Plan plan_{};
  Line line_;
};

}  // namespace clobber
