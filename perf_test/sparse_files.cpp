// Reading and writing Matrix Market files beside Kokkos Kernels.
#include <unistd.h>

#include <filesystem>

#include "harness/sparse_system.hpp"
#include "peers/peers.hpp"

namespace bench {
namespace {

template <class Exec>
using S = System<Exec, double, int, int>;

/// With the 17 digits that computed values have.
template <class Exec>
S<Exec> with_random_values(const Input& input) {
  S<Exec> s = S<Exec>::of(input);
  s.a.values = upload<Exec>(uniform<double>(s.a.nnz(), -1, 1));
  return s;
}

template <class Exec>
void add_files(const Input& input) {
  const std::string path =
      std::filesystem::temp_directory_path() / ("lockstep" + std::to_string(getpid()) + ".mtx");
  const auto read = [=] {
    return lockstep::read_matrix_market<typename S<Exec>::Crs>(Exec(), path).nnz();
  };
  const auto problem = [&](const char* operation) {
    return Problem{problem_name<Exec>(operation, "double,int,int", input->name()), 1, 0,
                   on_gpu<Exec>};
  };
  const auto check = [=](const S<Exec>& s, Index entries) {
    std::filesystem::remove(path);
    return require(entries == s.a.nnz(), "wrong number of entries"), "";
  };
  const auto reader = [&](const char* name, const std::function<Index()>& count_entries) {
    add(problem("read_matrix_market"), name, [=] {
      const auto s = with_random_values<Exec>(input);
      lockstep::write_matrix_market(Exec(), s.a, path);
      const auto entries = std::make_shared<Index>();
      return Prepared{{[=] { *entries = count_entries(); }}, [=] { return check(s, *entries); }};
    });
  };
  const auto writer = [&](const char* name, const std::function<Timed(const S<Exec>&)>& make) {
    add(problem("write_matrix_market"), name, [=] {
      const auto s = with_random_values<Exec>(input);
      return Prepared{make(s), [=] { return check(s, read()); }};
    });
  };
  reader("lockstep", read);
  writer("lockstep", [=](const S<Exec>& s) {
    return Timed{[=] { lockstep::write_matrix_market(Exec(), s.a, path); }};
  });
  if constexpr (has_kokkos_files<Exec>) {
    reader("KokkosKernels", [=] { return kokkos_read_matrix(path); });
    writer("KokkosKernels",
           [=](const S<Exec>& s) { return kokkos_write_matrix(s.pointers(), path); });
  }
}

}  // namespace

void add_file_benchmarks(const Input& input) {
  if (input->is_large()) return;
#define ADD(unused, Exec) add_files<Exec>(input);
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD, unused)
}

}  // namespace bench
