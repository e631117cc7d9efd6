// The peer of each form is the loop that one would write with Kokkos and the platform's functions.
#include <cmath>

#include <lockstep/math.hpp>

#include "harness/data.hpp"
#include "harness/harness.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

constexpr Index columns = 61;

enum class Form : std::uint8_t { exp, in_kernel, number_operand, fused, predicate };

struct SoftPlus {
  template <class X>
  KOKKOS_FUNCTION X operator()(X x) const {
    using std::exp;
    using std::log1p;
    return log1p(exp(x * 2)) / 2;
  }
};

template <Form F, class T>
KOKKOS_FUNCTION T plainly(T x) {
  if (F == Form::predicate) return std::isnan(x);
  if (F == Form::number_operand) return std::pow(x, T{2.3F});
  return F == Form::fused ? SoftPlus{}(x) : std::exp(x);
}

/// Element (i, j) is at offset + i row + j column.
struct Steps {
  Index offset;
  Index row;
  Index column;
};

template <class Exec, class T>
auto view_of(const Array<T, Exec>& data, Index rows, Steps steps) {
  return Kokkos::View<T**, Kokkos::LayoutStride, Exec>(
      data.data() + steps.offset, Kokkos::LayoutStride(rows, steps.row, columns, steps.column));
}

template <Form F, class In, class Out, bool OnOurScalars>
struct Loop {
  In x;
  Out y;

  KOKKOS_FUNCTION void operator()(unsigned e) const {
    const unsigned i = e / unsigned{columns};
    const unsigned j = e % unsigned{columns};
    y(i, j) = static_cast<typename Out::value_type>(OnOurScalars ? lockstep::exp(x(i, j))
                                                                 : plainly<F>(x(i, j)));
  }
};

template <class Exec, Form F, bool IsOurs, class In, class Out>
void run(const In& x, const Out& y) {
  if constexpr (!IsOurs || F == Form::in_kernel) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Exec, unsigned>(0, x.size()),
                         Loop<F, In, Out, IsOurs>{x, y});
  } else if constexpr (F == Form::number_operand) {
    lockstep::pow(Exec(), x, 2.3F, y);
  } else if constexpr (F == Form::fused) {
    lockstep::transform(Exec(), SoftPlus{}, x, y);
  } else if constexpr (F == Form::predicate) {
    lockstep::isnan(Exec(), x, y);
  } else {
    lockstep::exp(Exec(), x, y);
  }
}

/// A column step of 0 stands for the number of rows.
template <class Exec, class T, Form F>
void add_form(const char* name, const char* type, Steps from, Steps to = {0, columns, 1}) {
  using Out = std::conditional_t<F == Form::predicate, bool, T>;
  using Stored = std::conditional_t<F == Form::predicate, std::uint8_t, T>;
  const auto sizes = sizes_from<Exec>(3, 9001, 180001);
  for (const Index rows : sizes) {
    const Steps in{from.offset, from.row, from.column == 0 ? rows : from.column};
    const auto items = static_cast<double>(rows * columns);
    const Problem problem{problem_name<Exec>(name, type, size_name(sizes, rows)), items,
                          items * (sizeof(T) + sizeof(Out)), on_gpu<Exec>};
    for (const bool is_ours : {true, false}) {
      add(problem, is_ours ? "lockstep" : "Kokkos-loop", [=] {
        const auto input = tile<Exec>(uniform<T>(10007, 0.2, 7), 2 * rows * columns);
        const Array<Out, Exec> output("output", 2 * rows * columns);
        const auto x = view_of<Exec>(input, rows, in);
        const auto y = view_of<Exec>(output, rows, to);
        return Prepared{
            {[=] { is_ours ? run<Exec, F, true>(x, y) : run<Exec, F, false>(x, y); }}, [=] {
              const Index i = rows - 1;
              const T argument =
                  download<Exec>(input.data() + in.offset + i * in.row + 5 * in.column, 1)[0];
              const double expected = plainly<F>(double{argument});
              const auto* last =
                  reinterpret_cast<Stored*>(output.data()) + to.offset + i * to.row + 5 * to.column;
              return require(std::fabs(download<Exec>(last, 1)[0] - expected) <= 1e-5 * expected,
                             "wrong value"),
                     "";
            }};
      });
    }
  }
}

template <class Exec, class T>
void add_forms(const char* type) {
  constexpr Steps packed{0, columns, 1};
  add_form<Exec, T, Form::exp>("form-exp-unaligned", type, {1, columns, 1}, {3, columns, 1});
  add_form<Exec, T, Form::exp>("form-exp-padded", type, {0, 64, 1}, {0, 64, 1});
  add_form<Exec, T, Form::exp>("form-exp-strided", type, {0, 2 * columns, 2});
  add_form<Exec, T, Form::exp>("form-exp-left-to-right", type, {0, 1, 0});
  add_form<Exec, T, Form::in_kernel>("form-exp-in-kernel", type, packed);
  add_form<Exec, T, Form::number_operand>("form-pow-of-a-number", type, packed);
  add_form<Exec, T, Form::fused>("form-transform", type, packed);
  add_form<Exec, T, Form::predicate>("form-isnan", type, packed);
}

}  // namespace

void add_other_forms() {
#define ADD(Exec, T) add_forms<Exec, T>(#T);
#define ADD_FOR_SPACE(unused, Exec) LOCKSTEP_FOR_EACH_REAL(ADD, Exec)
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD_FOR_SPACE, unused)
}

}  // namespace bench
