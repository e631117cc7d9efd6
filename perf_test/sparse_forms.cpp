// Few of these forms have a peer. `baseline` is the tuned call that does the most similar work.
#include "harness/sparse_matrices.hpp"
#include "harness/sparse_system.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

using lockstep::Transpose;

template <class Exec, class T = double>
using S = System<Exec, T, int, int>;

template <class Exec, class T = double>
auto factor(const S<Exec, T>& s) {
  return std::make_shared<lockstep::Ilu<Exec, typename S<Exec, T>::Crs>>(Exec(), s.a);
}

template <class Exec>
void add_call(const Input& input, const std::string& form, const char* contender,
              const std::function<Prepared(const S<Exec>&)>& prepare) {
  add({problem_name<Exec>("form-" + form, "double,int,int", input->name()), 1, 0, on_gpu<Exec>},
      contender, [=] { return prepare(S<Exec>::of(input)); });
}

/// Each column of b is the same, and so is each of x.
template <class Exec>
struct Columns {
  Array<double, Exec> b;
  Array<double, Exec> x;

  Columns(const Input& input, int count)
      : b(tile<Exec>(input->right_side(), input->matrix().columns * Index{count})),
        x("x", b.size()) {}

  Prepared checked(const Input& input, Timed timed, Transpose transpose) const {
    return {std::move(timed), [*this, input, transpose] {
              const Index size = input->matrix().columns;
              input->check_solution(download<Exec>(x.data() + x.size() - size, size), 0,
                                    transpose == Transpose::yes);
              return "";
            }};
  }
};

template <class Exec>
void add_apply(const Input& input, const char* form, int count, Transpose transpose) {
  add_call<Exec>(input, form, "lockstep", [=](const S<Exec>& s) {
    using Block = Kokkos::View<double**, Kokkos::LayoutLeft, Exec>;
    const Columns<Exec> c(input, count);
    return c.checked(input,
                     {[ilu = factor(s), b = Block(c.b.data(), s.b.size(), count),
                       x = Block(c.x.data(), s.b.size(), count),
                       transpose] { ilu->apply(Exec(), b, x, transpose); }},
                     transpose);
  });
  add_call<Exec>(input, form, "baseline", [=](const S<Exec>& s) {
    const Columns<Exec> c(input, 1);
    return c.checked(input, {[=, ilu = factor(s)] {
                       for (int column = 0; column < count; ++column) ilu->apply(Exec(), c.b, c.x);
                     }},
                     Transpose::no);
  });
  if constexpr (has_cusparse<Exec, int, int>) {
    add_call<Exec>(input, form, "cuSPARSE", [=](S<Exec> s) {
      const Columns<Exec> c(input, count);
      s.b = c.b;
      s.x = c.x;
      return c.checked(input, cusparse_ilu_apply(s.pointers(), count, transpose == Transpose::yes),
                       transpose);
    });
  }
}

/// Applies the factors through two TriangularSolvers, or in complex numbers.
template <class Exec>
void add_other_solves(const Input& input) {
  const auto plain = [=](const S<Exec>& s) {
    const Columns<Exec> c(input, 1);
    return c.checked(input, {[=, ilu = factor(s)] { ilu->apply(Exec(), c.b, c.x); }},
                     Transpose::no);
  };
  add_call<Exec>(input, "TriangularSolver", "lockstep", [=](const S<Exec>& s) {
    using Solver = lockstep::TriangularSolver<Exec, decltype(factor(s)->lower(Exec()))>;
    const auto ilu = factor(s);
    const auto lower = std::make_shared<Solver>(
        Exec(), ilu->lower(Exec()), lockstep::Triangle::lower, lockstep::TriangularOptions{true});
    const auto upper =
        std::make_shared<Solver>(Exec(), ilu->upper(Exec()), lockstep::Triangle::upper);
    const Columns<Exec> c(input, 1);
    return c.checked(input, {[=] {
                       lower->solve(Exec(), c.b, c.x);
                       upper->solve(Exec(), c.x, c.x);
                     }},
                     Transpose::no);
  });
  add_call<Exec>(input, "TriangularSolver", "baseline", plain);
  add_call<Exec>(input, "apply-complex", "lockstep", [=](const S<Exec>& /*real*/) {
    const S<Exec, Kokkos::complex<double>> s(*input);
    return Prepared{{[s, ilu = factor(s)] { ilu->apply(Exec(), s.b, s.x); }}, [=] {
                      std::vector<double> real_parts;
                      for (const auto x : download<Exec>(s.x.data(), s.x.size()))
                        real_parts.push_back(x.real());
                      return input->check_solution(real_parts, 0), "";
                    }};
  });
  add_call<Exec>(input, "apply-complex", "baseline", plain);
}

template <class Exec>
void add_coloring_forms(const Input& input) {
  const auto add_form = [&](const char* form, const auto& is_right) {
    const auto prepare = [](const auto& call) {
      return [=](const S<Exec>& s) {
        const auto coloring = lockstep::color_columns(Exec(), s.a);
        return Prepared{{[=] { require(call(s, coloring), "wrong result"); }}, [] { return ""; }};
      };
    };
    add_call<Exec>(input, form, "lockstep", prepare(is_right));
    add_call<Exec>(input, form, "baseline", prepare([](const auto& s, const auto& coloring) {
                     return lockstep::color_columns(Exec(), s.a).count() == coloring.count();
                   }));
  };
  add_form("color_rows", [](const auto& s, const auto& coloring) {
    return lockstep::color_rows(Exec(), s.a).count() == coloring.count();
  });
  add_form("find_conflict", [](const auto& s, const auto& coloring) {
    return !lockstep::find_conflict(Exec(), s.a, coloring);
  });
  add_form("group_by_color", [](const auto& s, const auto& coloring) {
    return lockstep::group_by_color(Exec(), coloring).members.size() == s.b.size();
  });
}

template <class Exec>
void add_forms(const Input& input) {
  add_apply<Exec>(input, "apply-6-columns", 6, Transpose::no);
  add_apply<Exec>(input, "apply-transposed", 1, Transpose::yes);
  add_other_solves<Exec>(input);
  add_coloring_forms<Exec>(input);
}

}  // namespace

void add_other_forms() {
  for (const auto& size :
       {std::pair("tiny", 7), std::pair("usual", 43), std::pair("tenfold", 93)}) {
    const auto input = std::make_shared<SparseInput>(
        size.first, 0, [size] { return unstructured_mesh(size.second); });
#define ADD(unused, Exec) add_forms<Exec>(input);
    LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD, unused)
  }
}

}  // namespace bench
