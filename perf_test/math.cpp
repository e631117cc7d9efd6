#include <cmath>

#include <lockstep/math.hpp>

#include "harness/data.hpp"
#include "harness/harness.hpp"
#include "peers/peers.hpp"
#include "reference/math.hpp"

namespace bench {
namespace {

constexpr Index period = 1 << 14;

/// Narrow input is uniform between two bounds. Wide input has uniform exponents between two, and
/// takes both signs if narrow input does.
struct Domain {
  double low;
  double high;
  double lowest_exponent;
  double highest_exponent;
};

template <class T>
std::vector<T> arguments(const std::string& function, bool wide, bool second) {
  const double all = std::numeric_limits<T>::max_exponent - 2;
  const double exp_limit = std::log2(0.69 * all);
  const std::pair<std::string, Domain> domains[] = {
      {" sqrt rsqrt log log2 log10 log1p ", {0.1, 10, -all, all}},
      {" exp exp2 expm1 sinh cosh tanh ", {-10, 10, -20, exp_limit}},
      {" sin cos sincos tan ", {-6.3, 6.3, -20, sizeof(T) == 8 ? 28.0 : 15.0}},
      {" asin acos atanh ", {-1, 1, -20, -0.001}},
      {" acosh ", {1, 10, 0, all / 3}},
      {" erf erfc ", {-3, 3, -20, 3}},
      {" pow ", second ? Domain{-5, 5, -10, 2} : Domain{0.1, 10, -all / 5, all / 5}}};
  Domain domain{-10, 10, -all / 5, all / 5};
  for (const auto& [names, special] : domains) {
    if (names.find(" " + function + " ") != std::string::npos) domain = special;
  }
  std::vector<T> values = uniform<T>(period, domain.low, domain.high, second ? 2 : 1);
  const auto exponents =
      uniform<double>(period, domain.lowest_exponent, domain.highest_exponent, second ? 4 : 3);
  for (Index i = 0; wide && i < period; ++i)
    values[i] = static_cast<T>(std::copysign(std::exp2(exponents[i]), values[i]));
  return values;
}

template <class Exec, class T>
struct Function {
  std::string name;
  int inputs;
  Timed (*over_views)(const Mapping<T>&);
  Timed (*over_scalars)(const Mapping<T>&);
};

template <class Exec, class T>
void add_mapping(const char* type, const Function<Exec, T>& function, Index size,
                 const std::string& size_name, bool wide) {
  const auto items = static_cast<double>(size);
  const int outputs = function.name == "sincos" ? 2 : 1;
  const std::string rest = size_name + (wide ? "/wide" : "/narrow");
  Problem problem{problem_name<Exec>(function.name, type, rest), items,
                  items * sizeof(T) * (std::min(function.inputs, 2) + outputs), on_gpu<Exec>};
  const auto contend = [&](const char* name, double ulps, Timed (*make)(const Mapping<T>&)) {
    if (!make({function.name, 0, nullptr, nullptr, nullptr}).run) return;
    add(problem, name, [=] {
      const std::vector<T> x = arguments<T>(function.name, wide, false);
      const std::vector<T> y = arguments<T>(function.name, wide, true);
      const std::vector<Array<T, Exec>> data = {tile<Exec>(x, size), tile<Exec>(y, size),
                                                tile<Exec>(x, size * outputs)};
      return Prepared{
          make({function.name, size, data[0].data(), data[1].data(), data[2].data()}), [=] {
            const std::vector<T> last = download<Exec>(data[2].data() + size - 64, 64);
            const reference::Oracle<T> oracle(outputs == 2 ? "sin" : function.name);
            for (Index i = 0; i < 64; ++i) {
              const Index at = (size - 64 + i) % period;
              require(oracle.error_in_ulps(last[i], x[at], y[at], y[at]) < ulps, "wrong value");
            }
            return "";
          }};
    });
  };
  contend("lockstep", 1, function.over_views);
  if constexpr (has_sleef<Exec>) contend("SLEEF", 1.6, sleef_map<T>);
  if constexpr (has_mkl<Exec>) contend("MKL", 1.1, mkl_map<T>);
  if constexpr (has_cuda_libm<Exec>) contend("CUDA", 8, cuda_libm_map<T>);
  if constexpr (has_libm<Exec>) {
    if (size_name != "cached" || outputs == 2) return;
    problem.name = problem_name<Exec>(function.name, type, wide ? "scalar/wide" : "scalar/narrow");
    contend("lockstep", 1, function.over_scalars);
    contend("libm", 8, libm_map<T>);
  }
}

template <class Exec, class T>
void add_function(const char* type, const Function<Exec, T>& function) {
  for (const bool wide : {false, true}) {
    add_mapping(type, function, 1024, "cached", wide);
    add_mapping(type, function, (Index{on_gpu<Exec> ? 1024 : 64} << 20) / sizeof(T), "large", wide);
  }
}

#define INPUTS_1(x, y) x
#define INPUTS_2(x, y) x, y
#define INPUTS_3(x, y) x, y, y
#define ADD_FUNCTION(unused, name, Object, inputs)                                            \
  add_function<Exec, T>(                                                                      \
      type, {#name, inputs,                                                                   \
             [](const Mapping<T>& p) {                                                        \
               using In = Array<const T, Exec>;                                               \
               return Timed{[exec = Exec(), in = std::pair(In(p.x, p.size), In(p.y, p.size)), \
                             out = Array<T, Exec>(p.result, p.size)] {                        \
                 lockstep::name(exec, INPUTS_##inputs(in.first, in.second), out);             \
               }};                                                                            \
             },                                                                               \
             [](const Mapping<T>& p) {                                                        \
               return Timed{[p] {                                                             \
                 for (Index i = 0; i < p.size; ++i)                                           \
                   p.result[i] = lockstep::name(INPUTS_##inputs(p.x[i], p.y[i]));             \
               }};                                                                            \
             }});

template <class Exec, class T>
void add_functions(const char* type) {
  LOCKSTEP_FOR_EACH_MATH_FUNCTION(ADD_FUNCTION, unused)
  const auto sincos = [](const Mapping<T>& p) {
    using Out = Array<T, Exec>;
    return Timed{[exec = Exec(), x = Array<const T, Exec>(p.x, p.size), s = Out(p.result, p.size),
                  c = Out(p.result + p.size, p.size)] { lockstep::sincos(exec, x, s, c); }};
  };
  add_function<Exec, T>(type, {"sincos", 1, sincos, nullptr});
}

}  // namespace

void add_benchmarks(const std::vector<std::string>& /*files*/) {
#define ADD(Exec, T) add_functions<Exec, T>(#T);
#define ADD_FOR_SPACE(unused, Exec) LOCKSTEP_FOR_EACH_REAL(ADD, Exec)
  LOCKSTEP_FOR_EACH_EXECUTION_SPACE(ADD_FOR_SPACE, unused)
}

}  // namespace bench
