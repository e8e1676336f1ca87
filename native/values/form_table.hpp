// Hash consing of canonical forms: each is stored once, together with its negative, and never
// moved. So equality and negation take one step, and threads read forms without a lock. A record
// also holds what follows from its options: birthday, stops and landmark bounds.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <new>
#include <optional>
#include <span>
#include <vector>

#include "support/memory.hpp"
#include "values/bucket_array.hpp"
#include "values/landmarks.hpp"
#include "values/serialization.hpp"

namespace clobber {

// A form's number in its own store, where equal games have equal numbers. Bit 1 is set if the game
// differs from its negative, bit 0 then tells the two apart, and the rest is the record's place.
using Form = std::uint32_t;
using Options = std::span<const Form>;

constexpr Form kZero = 0;

// Recursion goes a few times as deep as a birthday, so this keeps it within any thread's stack.
constexpr int kMaxBirthday = 500;
// Simplifying takes the square of this many comparisons, and a record counts options in 16 bits.
constexpr std::size_t kMaxOptions = 10000;

// A form would pass one of those limits.
struct FormTooLarge : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the form is too large"; }
};

// The forms of a file that have been checked.
class ValidatedForms {
 public:
  // What a mark has room for. Small islands and their atomic weights are far younger.
  static constexpr int kMaxStoredBirthday = 62;

  explicit ValidatedForms(std::size_t places) : marks_(places + 1, 255) {}

  // A mark is the birthday, and then the two bits that a number for this record must not have.
  void add(Form g, int birthday) { marks_[g >> 2] = birthday << 2 | ((g & 2) != 0 ? 0 : 3); }

  // This runs for millions of forms at each load, so it has no branch.
  template <class Items, class FormOf = std::identity>
  [[nodiscard]] bool has(const Items& items, int born_before = kMaxStoredBirthday + 1,
                         FormOf form_of = {}) const {
    unsigned highest = 0, stray = 0;
    for (const auto& item : items) {
      const Form g = form_of(item);
      const unsigned mark = marks_[std::min<std::size_t>(g >> 2, marks_.size() - 1)];
      highest = std::max(highest, mark + 1), stray |= g & mark;
    }
    return highest <= 4U * born_before && (stray & 3) == 0;
  }

 private:
  std::vector<std::uint8_t> marks_;
};

class FormTable {
 public:
  explicit FormTable(std::size_t byte_limit)
      : allowance_(byte_limit),
        arena_(std::clamp(byte_limit, kChunk, kMaxArena)),
        index_(allowance_, kFirstIndexBits) {
    intern({}, {}, LandmarkBounds::from_options({}, {}));
  }

  [[nodiscard]] static constexpr Form negative(Form g) { return negative_if(g, 1); }
  // `negate` is 0 or 1.
  [[nodiscard]] static constexpr Form negative_if(Form g, Form negate) {
    return g ^ (g >> 1 & negate);
  }

  [[nodiscard]] Options left(Form g) const {
    const Record& r = record(g);
    return {r.options() + (g & 1) * (r.sizes[0] + r.sizes[1]), r.sizes[g & 1]};
  }
  [[nodiscard]] Options right(Form g) const {
    const Options lefts = left(g);
    return {lefts.data() + lefts.size(), record(g).sizes[~g & 1]};
  }

  // Starts to fetch the form's record and first options, for a comparison that is to come.
  void prefetch(Form g) const {
    const auto* start = reinterpret_cast<const char*>(&record(g));
    __builtin_prefetch(start), __builtin_prefetch(start + 64);
  }

  // The same for its bounds alone.
  void prefetch_bounds(Form g) const {
    const auto* start = reinterpret_cast<const char*>(&record(g));
    __builtin_prefetch(start), __builtin_prefetch(start + kUnit);
  }

  [[nodiscard]] bool left_wins_first(Form g) const { return !bounds(g).at_most_zero(); }
  [[nodiscard]] bool right_wins_first(Form g) const { return !bounds(g).at_least_zero(); }
  [[nodiscard]] int birthday(Form g) const { return record(g).birthday; }
  [[nodiscard]] bool is_all_small(Form g) const { return record(g).all_small; }
  [[nodiscard]] bool is_integer(Form g) const { return left(g).empty() || right(g).empty(); }
  [[nodiscard]] bool is_number(Form g) const { return record(g).number; }
  // Then it is *n, where n is its birthday.
  [[nodiscard]] bool is_nimber(Form g) const { return record(g).largest_nimber == birthday(g); }

  // In 64ths, rounded towards zero: the finest unit in which the largest number fits 16 bits.
  static constexpr int kStopScale = 64;
  [[nodiscard]] int left_stop(Form g) const { return record(g).stops[g & 1]; }
  [[nodiscard]] int right_stop(Form g) const { return -record(g).stops[~g & 1]; }

  // The bytes taken by the forms, their caches and the island tables over them.
  [[nodiscard]] std::size_t bytes() const { return allowance_.used(); }
  [[nodiscard]] Allowance& allowance() { return allowance_; }

  void save(Serializer& out) const {
    out.put(arena_.data(), end_);
    const Index view = index_.view();
    std::vector<std::uint64_t> entries;
    for (std::size_t i = 0; i < view.size(); ++i) {
      if (const std::uint64_t entry = view[i].load(std::memory_order_relaxed); Form(entry) > 1) {
        entries.push_back(entry);
      }
    }
    // In the index's own order, they would crowd one end of a smaller index while it grows.
    std::ranges::sort(entries, {}, [](std::uint64_t entry) { return Form(entry); });
    out.put(entries.data(), entries.size());
  }

  // Into a store that holds only 0, before any other thread sees it.
  ValidatedForms load(Deserializer& in) {
    end_ = in.get(arena_.data(), arena_.size());
    reserve(0);
    ValidatedForms validated(end_ / kUnit);
    std::size_t checked = check_record(kZero, 0, validated);
    std::vector<Form> weights;
    in.for_each<std::uint64_t>([&](std::uint64_t entry) {
      const Form g = Form(entry) - 1;
      checked = check_record(g, checked, validated);
      if (const Form weight = record(g).weight_plus_one.load(std::memory_order_relaxed))
        weights.push_back(weight - 1);
      make_room_in_index();
      place(index_.view(), entry);
      ++size_;
    });
    require_intact(checked == end_ && record(kZero).weight_plus_one <= 1 && validated.has(weights));
    return validated;
  }

 protected:
  static constexpr std::size_t kUnit = 16;  // the bytes that a Form's place counts in

  // The options follow it: Left's and Right's, then those of the negative if that differs.
  struct alignas(kUnit) Record {
    LandmarkBounds bounds;
    std::array<std::uint16_t, 2> sizes{};
    // Left's stop, and minus Right's, in 64ths rounded towards zero; rounding keeps their order.
    std::array<std::int16_t, 2> stops{};
    std::uint16_t birthday = 0;
    std::uint16_t largest_nimber : 10 = 0;  // among the subpositions
    bool all_small : 1 = false, number : 1 = false;
    mutable std::atomic<Form> weight_plus_one = 0;

    [[nodiscard]] const Form* options() const { return reinterpret_cast<const Form*>(this + 1); }
  };

  [[nodiscard]] const Record& record(Form g) const {
    return *reinterpret_cast<const Record*>(arena_.data() + (g >> 2) * kUnit);
  }

  [[nodiscard]] LandmarkBounds bounds(Form g) const { return record(g).bounds.negated_if(g & 1); }

  [[nodiscard]] LandmarkBounds union_of_bounds(Options options) const {
    LandmarkBounds all;
    for (const Form option : options) all |= bounds(option);
    return all;
  }

  // The stored form with just these options, each side sorted.
  [[nodiscard]] std::optional<Form> find(Options lefts, Options rights) const {
    return find(lefts, rights, hash_of(lefts, rights));
  }
  [[nodiscard, gnu::always_inline]] std::optional<Form> find(Options lefts, Options rights,
                                                             std::uint64_t hash) const {
    const Index view = index_.view();
    for (std::size_t i = view.home(hash);; i = view.next(i)) {
      const std::uint64_t entry = view[i].load(std::memory_order_acquire);
      if (entry == 0) return std::nullopt;
      if (entry >> 32 != hash >> 32) continue;
      for (const Form g : {Form(entry) - 1, negative(Form(entry) - 1)}) {
        if (std::ranges::equal(left(g), lefts) && std::ranges::equal(right(g), rights)) return g;
      }
    }
  }

  // The options must be those of a canonical form, each side sorted.
  Form intern(Options lefts, Options rights, const LandmarkBounds& bounds) {
    const std::uint64_t hash = hash_of(lefts, rights);
    if (const auto found = find(lefts, rights, hash)) return *found;
    const std::scoped_lock lock(mutex_);
    if (const auto found = find(lefts, rights, hash)) return *found;
    if (std::max(lefts.size(), rights.size()) > kMaxOptions) throw FormTooLarge();
    make_room_in_index();
    const Form g = append(lefts, rights, bounds);
    place(index_.view(), hash >> 32 << 32 | (g + 1));
    ++size_;
    return g;
  }

 private:
  static constexpr int kFirstIndexBits = 10;  // two pages, so that a small store stays small
  static constexpr std::size_t kChunk = std::size_t{1} << 16;  // taken from the limit at a time
  static constexpr std::size_t kMaxArena = (kUnit << 30) - kChunk;  // a Form has 30 bits of place
  // An entry is the top half of a hash, and a form plus one.
  using Index = BucketArray<std::atomic<std::uint64_t>>::View;

  // The same for a form and its negative.
  static std::uint64_t hash_of(Options lefts, Options rights) {
    std::uint64_t left_hash = 0, right_hash = 0;
    for (const Form option : lefts) left_hash += scramble(option + 1);
    for (const Form option : rights) right_hash += scramble(negative(option) + 1);
    return scramble(left_hash) + scramble(right_hash);
  }

  static void place(Index view, std::uint64_t entry) {
    std::size_t i = view.home(entry);
    while (view[i].load(std::memory_order_relaxed) != 0) i = view.next(i);
    view[i].store(entry, std::memory_order_release);
  }

  static std::size_t record_bytes(std::size_t options) {
    return sizeof(Record) + (options * sizeof(Form) + kUnit - 1) / kUnit * kUnit;
  }

  // A loaded form must lie at `start`, and its options be born before it. Returns where it ends.
  std::size_t check_record(Form g, std::size_t start, ValidatedForms& validated) const {
    require_intact((g >> 2) * kUnit == start && (g & 1) == 0 && start + sizeof(Record) <= end_);
    const Record& r = record(g);
    const std::size_t count = ((g & 2) != 0 ? 2 : 1) * (r.sizes[0] + r.sizes[1]);
    require_intact(start + record_bytes(count) <= end_ &&
                   r.birthday <= ValidatedForms::kMaxStoredBirthday);
    require_intact(validated.has(Options(r.options(), count), r.birthday));
    validated.add(g, r.birthday);
    return start + record_bytes(count);
  }

  void make_room_in_index() {
    const auto rehash = [](Index old, Index larger) {
      for (std::size_t i = 0; i < old.size(); ++i) {
        if (const auto entry = old[i].load(std::memory_order_relaxed)) place(larger, entry);
      }
    };
    const std::size_t capacity = index_.view().size();
    if (size_ >= capacity / 2 && !index_.grow(rehash) && size_ >= max_load(capacity)) {
      throw OutOfMemory();
    }
  }

  Form append(Options lefts, Options rights, const LandmarkBounds& bounds) {
    const std::size_t count = lefts.size() + rights.size();
    reserve(sizeof(Record) + 2 * count * sizeof(Form) + kUnit);
    auto* r = new (arena_.data() + end_) Record{.bounds = bounds};
    r->sizes = {std::uint16_t(lefts.size()), std::uint16_t(rights.size())};
    describe(*r, lefts, rights);

    Form* const options = reinterpret_cast<Form*>(r + 1);
    std::ranges::copy(rights, std::ranges::copy(lefts, options).out);
    Form* const mirrored = options + count;
    std::sort(mirrored, std::ranges::transform(rights, mirrored, negative).out);
    Form* const mirrored_rights = mirrored + rights.size();
    std::sort(mirrored_rights, std::ranges::transform(lefts, mirrored_rights, negative).out);

    const bool paired = !std::ranges::equal(lefts, Options(mirrored, rights.size()));
    const Form g = Form(end_ / kUnit) << 2 | (paired ? 2 : 0);
    end_ += record_bytes((paired ? 2 : 1) * count);
    return g;
  }

  void reserve(std::size_t bytes) {
    for (; reserved_ < end_ + bytes; reserved_ += kChunk) {
      if (reserved_ + kChunk > arena_.size()) throw OutOfMemory();
      allowance_.take(kChunk);
    }
  }

  void describe(Record& r, Options lefts, Options rights) const {
    r.all_small = lefts.empty() == rights.empty();
    bool nimber = std::ranges::equal(lefts, rights);
    for (const Options side : {lefts, rights}) {
      for (const Form option : side) {
        const Record& child = record(option);
        r.birthday = std::max<std::uint16_t>(r.birthday, child.birthday + 1);
        r.largest_nimber = std::max<int>(r.largest_nimber, child.largest_nimber);
        r.all_small &= child.all_small;
        nimber &= is_nimber(option);
      }
    }
    if (r.birthday > kMaxBirthday) throw FormTooLarge();
    if (nimber) r.largest_nimber = r.birthday;
    find_stops(r, lefts, rights);
  }

  void find_stops(Record& r, Options lefts, Options rights) const {
    int best_left = -kStopScale * kMaxBirthday, best_right = kStopScale * kMaxBirthday;
    for (const Form option : lefts) best_left = std::max(best_left, right_stop(option));
    for (const Form option : rights) best_right = std::min(best_right, left_stop(option));
    if (lefts.empty() || rights.empty()) {
      r.number = true;
      best_left = best_right = kStopScale * (lefts.empty() ? -r.birthday : r.birthday);
    } else if (lefts.size() == 1 && rights.size() == 1 && are_neighbours(lefts[0], rights[0])) {
      r.number = true;
      best_left = best_right = (best_left + best_right) / 2;
    }
    r.stops = {std::int16_t(best_left), std::int16_t(-best_right)};
  }

  // Whether they are numbers, the first less, and one an option of the other.
  [[nodiscard]] bool are_neighbours(Form low, Form high) const {
    return is_number(low) && is_number(high) &&
           (std::ranges::count(right(low), high) + std::ranges::count(left(high), low) != 0);
  }

  Allowance allowance_;
  alignas(64) ZeroPages arena_;
  BucketArray<std::atomic<std::uint64_t>> index_;
  alignas(64) std::mutex mutex_;
  std::size_t size_ = 0, end_ = 0, reserved_ = 0;
};

}  // namespace clobber
