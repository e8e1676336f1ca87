#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "values/census.hpp"
#include "values/forms.hpp"
#include "values/islands.hpp"
#include "values/outline.hpp"
#include "values/position_value.hpp"

namespace clobber {

using namespace nb::literals;

namespace {

// Python holds forms as plain numbers, and must hand each only to the store that it came from.
struct Store {
  explicit Store(std::size_t byte_limit) : forms(byte_limit) {}

  IslandValues& islands(Game game) {
    if (game != Game::kClobber && game != Game::kCannibal) {
      throw std::invalid_argument("a scoring game has no canonical form");
    }
    return game == Game::kClobber ? clobber : cannibal;
  }

  Forms forms;
  IslandValues clobber{forms, Game::kClobber};
  IslandValues cannibal{forms, Game::kCannibal};
};

// A method of Forms, with a budget in place of its meter.
template <class... Arguments>
auto metered(auto method) {
  return [method](Store& store, Arguments... arguments, Budget& budget) {
    Meter meter(budget);
    return (store.forms.*method)(std::move(arguments)..., meter);
  };
}

std::vector<std::uint32_t> listed(std::span<const std::uint32_t> items) {
  return {items.begin(), items.end()};
}

void bind_outline(nb::module_& module) {
  nb::class_<Outline>(module, "Outline")
      .def("__len__", &Outline::size)
      .def(
          "options",
          [](const Outline& outline, Outline::Place place) {
            return std::pair(listed(outline.left(place)), listed(outline.right(place)));
          },
          "place"_a)
      .def("negative", &Outline::negative, "place"_a)
      .def("equals", &Outline::operator==, "other"_a)
      .def_prop_ro("digest", &Outline::hash)
      .def_prop_ro("birthday", &Outline::birthday)
      .def_prop_ro("left_wins_first", &Outline::left_wins_first)
      .def_prop_ro("right_wins_first", &Outline::right_wins_first)
      .def_prop_ro("is_all_small", &Outline::is_all_small);
}

void bind_store(nb::module_& module) {
  using Side = std::vector<Form>;
  nb::class_<Store>(module, "Store", nb::is_weak_referenceable())
      .def(nb::init<std::size_t>(), "byte_limit"_a)
      .def_prop_ro("bytes", [](const Store& store) { return store.forms.bytes(); })
      .def_static("negative", &Forms::negative, "g"_a)
      .def_static(
          "check", [](Budget& budget) { Meter(budget).check(); }, "budget"_a)
      .def(
          "options",
          [](const Store& store, Form g) {
            return std::pair(listed(store.forms.left(g)), listed(store.forms.right(g)));
          },
          "g"_a)
      .def(
          "is_all_small", [](const Store& store, Form g) { return store.forms.is_all_small(g); },
          "g"_a)
      .def(
          "birthday", [](const Store& store, Form g) { return store.forms.birthday(g); }, "g"_a)
      .def(
          "adopt",
          [](Store& store, Side lefts, Side rights) {
            return store.forms.adopt(std::move(lefts), std::move(rights));
          },
          "lefts"_a, "rights"_a)
      .def("make", metered<Side, Side>(&Forms::make), "lefts"_a, "rights"_a, "budget"_a,
           WithoutGil())
      .def("sum", metered<Form, Form>(&Forms::sum), "g"_a, "h"_a, "budget"_a, WithoutGil())
      .def("less_equal", metered<Form, Form>(&Forms::less_equal), "g"_a, "h"_a, "budget"_a,
           WithoutGil())
      .def("atomic_weight", metered<Form>(&Forms::atomic_weight), "g"_a, "budget"_a, WithoutGil())
      .def(
          "position",
          [](Store& store, const Grid& grid, int threads, Budget& budget) {
            return position_value(store.islands(grid.game), grid, threads, budget);
          },
          "grid"_a, "threads"_a, "budget"_a, WithoutGil())
      .def(
          "outline",
          [](const Store& store, Form g, Budget& budget) {
            Meter meter(budget);
            return Outline(store.forms, g, meter);
          },
          "g"_a, "budget"_a, WithoutGil())
      .def(
          "build",
          [](Store& store, const Outline& outline, Budget& budget) {
            Meter meter(budget);
            return outline.build(store.forms, meter);
          },
          "outline"_a, "budget"_a, WithoutGil());
}

void bind_census(nb::module_& module) {
  nb::class_<Census>(module, "Census")
      .def(
          "__init__",
          [](Census* self, std::optional<Form> value, std::optional<Form> atomic_weight,
             bool new_only,
             bool distinct) { new (self) Census({value, atomic_weight, new_only, distinct}); },
          "value"_a.none(), "atomic_weight"_a.none(), "new_only"_a, "distinct"_a)
      .def(
          "survey",
          [](Census& census, Store& store, const Grid& shape,
             const std::vector<Symmetry>& symmetries, Colouring first, Colouring last, int threads,
             Budget& budget) {
            return census.survey(store.forms, store.islands(shape.game), shape, symmetries, first,
                                 last, threads, budget);
          },
          "store"_a, "shape"_a, "symmetries"_a, "first"_a, "last"_a, "threads"_a, "budget"_a,
          WithoutGil());
}

}  // namespace

void bind_values(nb::module_& module) {
  // NOLINTBEGIN(bugprone-*): making them registers them
  nb::exception<OutOfMemory>(module, "StoreFull", PyExc_MemoryError);
  nb::exception<FormTooLarge>(module, "FormTooLarge");
  // NOLINTEND(bugprone-*)
  module.attr("MAX_BIRTHDAY") = kMaxBirthday;
  module.attr("MAX_OPTIONS") = kMaxOptions;
  module.attr("MAX_CENSUS_STONES") = kMaxCensusStones;
  bind_outline(module);
  bind_store(module);
  bind_census(module);
}

}  // namespace clobber
