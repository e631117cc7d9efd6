// The batched functions on host data. An output with its input's layout replaces it.
#pragma once

#include "dense/batches.hpp"

namespace test {

template <class T>
struct Results {
  Matrices<T> matrices;
  std::vector<Status> status;
  /// The reciprocal conditions, or the eigenvalues.
  std::vector<RealOf<T>> reals;
};

template <class T>
testing::AssertionResult are_same(const Results<T>& actual, const Results<T>& expected) {
  if (actual.status != expected.status) return testing::AssertionFailure() << "the statuses differ";
  if (auto same = are_same_bits(actual.reals, expected.reals); !same)
    return same << " of the reals";
  return are_same_bits(actual.matrices.values, expected.matrices.values);
}

/// Calls call(input, output, status, options).
template <class Backend, class T, class Call>
Results<T> call_on(const Matrices<T>& input, Layout from, Layout to, Call call) {
  const Placed<T, Backend> in(input, from);
  const Placed<T, Backend> out = from == to ? in : Placed<T, Backend>(input, to);
  const Buffer<Status, Backend> status(input.size(), Status{99});
  const Buffer<RealOf<T>, Backend> conditions(input.size(), -7);
  call(in, out, status.view(), lockstep::DenseOptions{}.reciprocal_condition(conditions.view()));
  return {out.download(), status.download(), conditions.download()};
}

template <class Backend, class T>
Results<T> invert_on(const Matrices<T>& a, Layout from = Layout::right, Layout to = Layout::right) {
  return call_on<Backend>(
      a, from, to, [](const auto& in, const auto& out, auto status, auto options) {
        lockstep::invert(Backend::exec(), in.view(), out.view(), status, options);
      });
}

template <class Backend, class T>
Results<T> invert_spd_on(const Matrices<T>& a, Layout from = Layout::right,
                         Layout to = Layout::right) {
  return call_on<Backend>(
      a, from, to, [](const auto& in, const auto& out, auto status, auto options) {
        lockstep::invert_spd(Backend::exec(), in.view(), out.view(), status, options);
      });
}

template <class Backend, class T>
Results<T> solve_on(const Matrices<T>& a, const Matrices<T>& b, Layout from = Layout::right,
                    Layout to = Layout::right) {
  const Placed<T, Backend> matrices(a, from);
  return call_on<Backend>(
      b, from, to, [&](const auto& in, const auto& out, auto status, auto options) {
        if (b.columns == 1) {
          lockstep::solve(Backend::exec(), matrices.view(), in.vectors(), out.vectors(), status,
                          options);
        } else {
          lockstep::solve(Backend::exec(), matrices.view(), in.view(), out.view(), status, options);
        }
      });
}

template <class Backend, class T>
std::vector<T> determinants_on(const Matrices<T>& a, Layout layout = Layout::right) {
  const Placed<T, Backend> in(a, layout);
  const Buffer<T, Backend> out(a.size(), T(-7));
  lockstep::determinant(Backend::exec(), in.view(), out.view());
  return out.download();
}

template <class Backend, class T>
Results<T> eigh_on(const Matrices<T>& a, Layout from = Layout::right, Layout to = Layout::right) {
  const Placed<T, Backend> values(
      {a.rows, 1, std::vector<T>(static_cast<std::size_t>(a.size()) * a.rows)}, to);
  Results<T> results = call_on<Backend>(
      a, from, to, [&](const auto& in, const auto& out, auto status, auto /*options*/) {
        lockstep::eigh(Backend::exec(), in.view(), values.vectors(), out.view(), status);
      });
  results.reals = values.download().values;
  return results;
}

/// The backend whose bits every other must give.
struct Baseline {
  using Exec = Kokkos::DefaultHostExecutionSpace;
  using Device = Kokkos::Device<Exec, Kokkos::HostSpace>;
  static Exec exec() { return {}; }
};

template <class T>
bool is_all_nan(const Matrices<T>& batch, int b) {
  const reference::Dense m = batch[b];
  return std::all_of(m.values.begin(), m.values.end(),
                     [](reference::Wide x) { return std::isnan(x.real()); });
}

}  // namespace test
