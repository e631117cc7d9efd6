// The phases of ILU beside cuSPARSE and Kokkos Kernels.
#include <optional>

#include "harness/sparse_system.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

struct Contender {
  IluPhases phases;
  std::function<std::vector<double>()> solution;
};

/// `make` is called once for the three phases, whichever of them the filter chooses.
void add_phases(const std::function<Problem(const std::string&)>& problem, const Input& input,
                int level, const char* name, const std::function<Contender()>& make) {
  const std::pair<const char*, Call IluPhases::*> phases[] = {{"set-up", &IluPhases::set_up},
                                                              {"refactor", &IluPhases::refactor},
                                                              {"apply", &IluPhases::apply}};
  const auto kept = std::make_shared<std::optional<Contender>>();
  for (const auto& phase : phases) {
    add(problem("ilu" + std::to_string(level) + "-" + phase.first), name, [=] {
      if (!*kept) {
        *kept = make();
        if (phase.second != &IluPhases::set_up) (*kept)->phases.set_up();
      }
      const Contender contender = **kept;
      if (phase.second == &IluPhases::apply) kept->reset();
      return Prepared{{contender.phases.*phase.second}, [=] {
                        contender.phases.apply();
                        input->check_solution(contender.solution(), level);
                        return "";
                      }};
    });
  }
}

template <class Exec, class T, class Ordinal, class Offset>
void add_ilu(const std::string& types, const Input& input) {
  using S = System<Exec, T, Ordinal, Offset>;
  const auto problem = [&](const std::string& operation) {
    return Problem{problem_name<Exec>(operation, types, input->name()), 1, 0, on_gpu<Exec>};
  };
  for (int level = 0; level <= input->highest_level(); ++level) {
    const auto contend = [&](const char* name, std::function<IluPhases(const S&)> make) {
      add_phases(problem, input, level, name, [=] {
        const S system = S::of(input);
        Kokkos::deep_copy(system.x, T{0});
        return Contender{make(system), [system] {
                           const auto x = download<Exec>(system.x.data(), system.x.size());
                           return std::vector<double>(x.begin(), x.end());
                         }};
      });
    };
    contend("lockstep", [level](const S& s) {
      const auto ilu = std::make_shared<std::optional<lockstep::Ilu<Exec, typename S::Crs>>>();
      return IluPhases{[=] { ilu->emplace(Exec(), s.a, level); },
                       [=] { (*ilu)->refactor(Exec(), s.a); },
                       [=] { (*ilu)->apply(Exec(), s.b, s.x); }};
    });
    if constexpr (has_cusparse<Exec, Ordinal, Offset>) {
      if (level == 0) contend("cuSPARSE", [](const S& s) { return cusparse_ilu(s.pointers()); });
    }
    if constexpr (has_kokkos_sparse<T, Ordinal, Offset>) {
      // Its work array has (widest level) x n entries, which fails on larger matrices.
      if (input->is_large()) continue;
      contend("KokkosKernels", [=](const S& s) {
        return kokkos_sparse_ilu<Exec>(s.pointers(), level, input->expected(level).factor_entries);
      });
    }
  }
}

}  // namespace

void add_ilu_benchmarks(const Input& input) { LOCKSTEP_BENCH_ADD_FOR_EACH_MATRIX_TYPE(add_ilu) }

}  // namespace bench
