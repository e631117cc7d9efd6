#include "harness/dense_contenders.hpp"

namespace bench {
namespace {

template <class Exec, class T>
void add_dense(const char* type) {
  for (const auto& form :
       {batched<Exec, T>("invert", Operation::invert), batched<Exec, T>("solve", Operation::solve),
        batched<Exec, T>("eigh", Operation::eigh)}) {
    const bool is_eigh = form.operation == Operation::eigh;
    // The peers' solvers are too slow for the inverse's large batch.
    const Index bytes = Index{!on_gpu<Exec>                         ? 16
                              : form.operation == Operation::invert ? 512
                                                                    : 64}
                        << 20;
    for (int n = 2; n <= (is_eigh ? 8 : 64); n += n < 32 ? 1 : 16) {
      for (const Index batch : {1, 100, 10000})
        add_dense_problem(form, type, n, batch, "batch=" + std::to_string(batch));
      const Index large = bytes / (n * n * sizeof(T)) / 200 * 200;
      // cuSOLVER refuses much more than this.
      add_dense_problem(form, type, n, is_eigh ? std::min<Index>(large, 1000000) : large, "large");
    }
  }
}

}  // namespace

void add_benchmarks(const std::vector<std::string>& /*files*/) {
#define ADD(Exec, T) add_dense<Exec, T>(#T);
#define ADD_FOR_SPACE(unused, Exec) LOCKSTEP_FOR_EACH_REAL(ADD, Exec)
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD_FOR_SPACE, unused)
}

}  // namespace bench
