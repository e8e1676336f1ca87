// Letting go of the GIL for a long call, and calling Python from within one.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>
#include <utility>

namespace gil {

// This thread's state, while it has let go.
inline thread_local PyThreadState* released = nullptr;

// At exit, Python before 3.14 ends a daemon thread by unwinding it, and C++ aborts on that. So for
// calls of Python's C API, which throw nothing else, the thread waits for the end instead.
template <class Call>
auto or_wait_for_exit(Call call) {
  try {
    return call();
  } catch (...) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

inline void release() { released = PyEval_SaveThread(); }
inline void acquire() {
  or_wait_for_exit([] { PyEval_RestoreThread(std::exchange(released, nullptr)); });
}

struct Released {
  Released() { release(); }
  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;
  ~Released() { acquire(); }
};

// Holds the GIL for a callback, on the thread that Python called.
class Callback {
 public:
  Callback() {
    if (was_released_) acquire();
    ++depth_;
  }
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback() {
    --depth_;
    if (was_released_) release();
  }

  // Whether the function's result is true. `format` is as for Py_BuildValue.
  template <class... Arguments>
  bool operator()(nanobind::handle function, const char* format, Arguments... arguments) const {
    const int truth = or_wait_for_exit([&] {
      if (depth_ > kDeepest) {
        PyErr_SetString(PyExc_RecursionError, "callbacks have started too many jobs within jobs");
        return -1;
      }
      PyObject* result = PyObject_CallFunction(function.ptr(), format, arguments...);
      const int is_true = result != nullptr ? PyObject_IsTrue(result) : -1;
      Py_XDECREF(result);
      return is_true;
    });
    if (truth < 0) throw nanobind::python_error();
    return truth != 0;
  }

 private:
  // A search takes so much of the stack that it would overflow before Python's own limit.
  static constexpr int kDeepest = 8;
  static inline thread_local int depth_ = 0;

  bool was_released_ = released != nullptr;
};

}  // namespace gil

using WithoutGil = nanobind::call_guard<gil::Released>;
