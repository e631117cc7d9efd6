// Ilu as a preconditioner of Kokkos Kernels' solvers, from its version 4.0. See docs/ilu.md.
#pragma once

#include <cctype>
#include <string>

#include <lockstep/core/kokkos_kernels.hpp>
#include <lockstep/sparse/ilu.hpp>

#ifdef LOCKSTEP_HAS_PRECONDITIONER
namespace lockstep {
namespace detail {

/// y = alpha x + beta y. As in the BLAS, y is not read if beta is 0.
template <class T>
struct ScaleAndAdd {
  T alpha;
  const T* x;
  T beta;
  bool reads_y;
  T* y;

  LOCKSTEP_INLINE void operator()(Index i) const {
    const Number<T> product = to_number(alpha) * to_number(x[i]);
    y[i] = to_scalar(reads_y ? fma(to_number(beta), to_number(y[i]), product) : product);
  }
};

}  // namespace detail

/// Keeps a handle to A and factors it at once. It runs on the default instance of A's execution
/// space, as Kokkos Kernels' solvers do.
template <class Crs>
class IluPreconditioner : public KokkosSparse::Experimental::Preconditioner<Crs> {
  using Base = KokkosSparse::Experimental::Preconditioner<Crs>;
  using Views = detail::ApplyArguments<decltype(&Base::apply)>;
  using Exec = typename Crs::execution_space;
  using T = detail::ScalarOf<Crs>;

 public:
  explicit IluPreconditioner(const Crs& a, int level_of_fill = 0, const IluOptions& options = {})
      : a_(a),
        level_of_fill_(level_of_fill),
        options_(options),
        ilu_(Exec(), a, level_of_fill, options),
        solution_(
            detail::allocate<T>(Exec(), "lockstep::IluPreconditioner::solution", a.numRows())) {}

  /// y = beta y + alpha (L U)^-1 x, transposed if `mode` begins with T, and conjugated too with C.
  void apply(const typename Views::Input& x, const typename Views::Output& y,
             const char mode[] = "N", T alpha = T(1), T beta = T(0)) const override {
    using namespace detail;
    const Transpose transpose = parse(mode);
    if (alpha == T(1) && beta == T(0)) return ilu_.apply(Exec(), x, y, transpose);
    require_extents("IluPreconditioner::apply", "y", y, {a_.numRows()}, "to match A");
    ilu_.apply(Exec(), x, solution_, transpose);
    for_each_index(Exec(), "lockstep::IluPreconditioner::scale", a_.numRows(),
                   ScaleAndAdd<T>{alpha, solution_.data(), beta, beta != T(0), y.data()});
  }

  /// Analyzes and factors A anew, after its pattern has changed in place.
  void initialize() override {
    computed_ = false;
    ilu_ = Ilu<Exec, Crs>(Exec(), a_, level_of_fill_, options_);
    computed_ = true;
  }

  /// Factors A's present values.
  void compute() override {
    computed_ = false;
    ilu_.refactor(Exec(), a_);
    computed_ = true;
  }

  void setParameters() override {}
  bool isInitialized() const override { return true; }
  bool isComputed() const override { return computed_; }
  bool hasTransposeApply() const override { return true; }

  const Ilu<Exec, Crs>& ilu() const { return ilu_; }

 private:
  static Transpose parse(const char* mode) {
    switch (std::toupper(static_cast<unsigned char>(mode[0]))) {
      case 'N': return Transpose::no;
      case 'T': return Transpose::yes;
      case 'C': return Transpose::conjugate;
      default:
        detail::reject("IluPreconditioner::apply",
                       std::string("the mode is \"") + mode + "\" but must begin with N, T or C");
    }
  }

  Crs a_;
  int level_of_fill_;
  IluOptions options_;
  Ilu<Exec, Crs> ilu_;
  detail::Array<T, Exec> solution_;
  bool computed_ = true;
};

}  // namespace lockstep
#endif
