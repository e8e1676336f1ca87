// The costly results of one solver, as bytes for the tables of others that have the same secret.
// Workers of a long solve meet the same positions by other orders of moves, mostly near the top.
//
// A key means the same in every such solver, unless it has terms, and those are not shared. A
// form's number does not, so a bound that is a form travels with its options.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

#include "proof_table.hpp"
#include "values/forms.hpp"
#include "values/serialization.hpp"

namespace clobber {

class SharedResults {
 public:
  struct Result {
    ProofKey key;
    Bound bound;
    std::uint32_t nodes : 30, won : 1, bound_is_form : 1;
  };
  static constexpr std::uint32_t kMostNodes = (1 << 30) - 1;

  // From now on, results that took so many nodes are kept until they are taken.
  void keep_from(std::uint64_t nodes) { least_nodes_ = nodes; }

  [[nodiscard]] bool wants(std::uint64_t nodes) const {
    return nodes >= least_nodes_.load(std::memory_order_relaxed);
  }

  void add(const Result& result) {
    const std::scoped_lock lock(mutex_);
    if (results_.size() < kMostResults) results_.push_back(result);
  }

  // The forms come first, each as the numbers of its options and then their places in this list.
  Serializer take(const Forms* forms) {
    std::vector<Result> results;
    {
      const std::scoped_lock lock(mutex_);
      results.swap(results_);
    }
    std::vector<std::uint32_t> words;
    std::unordered_map<Form, std::uint32_t> places;
    const auto place_of = [&](auto& self, Form g) -> std::uint32_t {
      if (const auto known = places.find(g); known != places.end()) return known->second;
      std::vector<std::uint32_t> own{std::uint32_t(forms->left(g).size()),
                                     std::uint32_t(forms->right(g).size())};
      for (const Options side : {forms->left(g), forms->right(g)}) {
        for (const Form option : side) own.push_back(self(self, option));
      }
      words.insert(words.end(), own.begin(), own.end());
      return places.emplace(g, std::uint32_t(places.size())).first->second;
    };
    for (Result& result : results) {
      if (result.bound_is_form) result.bound = place_of(place_of, result.bound);
    }
    Serializer out;
    out.put(words.data(), words.size());
    out.put(results.data(), results.size());
    return out;
  }

  // Stores what another solver's `take` gave. Throws Stopped and OutOfMemory.
  static void learn(std::span<const std::byte> bytes, ProofTable& table, Forms* forms,
                    Meter& meter) {
    Deserializer in(bytes);
    std::vector<std::uint32_t> words;
    in.for_each<std::uint32_t>([&](std::uint32_t word) { words.push_back(word); });
    std::vector<Form> listed;
    std::size_t next = 0;
    const auto read = [&](std::size_t limit) {
      require_intact(forms != nullptr && next < words.size() && words[next] < limit);
      return words[next++];
    };
    while (next < words.size()) {
      std::vector<Form> lefts(read(kMaxOptions)), rights(read(kMaxOptions));
      for (Form& option : lefts) option = listed[read(listed.size())];
      for (Form& option : rights) option = listed[read(listed.size())];
      listed.push_back(forms->make(lefts, rights, meter));
    }
    in.for_each<Result>([&](const Result& result) {
      meter.tick();
      require_intact(!result.bound_is_form || result.bound < listed.size());
      const Bound bound = result.bound_is_form ? listed[result.bound] : result.bound;
      table.store(result.key, bound, result.won, result.nodes, std::equal_to<Bound>());
      table.make_room(1, meter);
    });
  }

 private:
  static constexpr std::size_t kMostResults = 1 << 17;  // three megabytes

  std::atomic<std::uint64_t> least_nodes_ = std::numeric_limits<std::uint64_t>::max();
  std::mutex mutex_;
  std::vector<Result> results_;
};

}  // namespace clobber
