// Written by make_coefficients.py. Do not edit.
#pragma once

#include <cstdint>

#include <lockstep/math/polynomial.hpp>

namespace lockstep::detail {

template <class T>
struct Constants;

template <>
struct Constants<float> {
  static constexpr float log2_e = 0x1.715476p+0F;
  static constexpr float ln2_high = 0x1.62e4p-1F;
  static constexpr float ln2_low = 0x1.7f7d1cp-20F;
  static constexpr float sqrt_half = 0x1.6a09e6p-1F;
  static constexpr float two_over_pi = 0x1.45f306p-1F;
  static constexpr float half_pi_high = 0x1.921fb6p+0F;
  static constexpr float half_pi_middle = -0x1.777a5cp-25F;
  static constexpr float half_pi_low = -0x1.ee59dap-50F;
};

template <>
struct Constants<double> {
  static constexpr double log2_e = 0x1.71547652b82fep+0;
  static constexpr double ln2_high = 0x1.62e42fefa38p-1;
  static constexpr double ln2_low = 0x1.ef35793c7673p-45;
  static constexpr double sqrt_half = 0x1.6a09e667f3bcdp-1;
  static constexpr double two_over_pi = 0x1.45f306dc9c883p-1;
  static constexpr double half_pi_high = 0x1.921fb54442d18p+0;
  static constexpr double half_pi_middle = 0x1.1a62633145c07p-54;
  static constexpr double half_pi_low = -0x1.f1976b7ed8fbcp-110;
  static constexpr double two_thirds_high = 0x1.5555555555555p-1;
  static constexpr double two_thirds_low = 0x1.5555555555555p-55;
  static constexpr double two_fifths_high = 0x1.999999999999ap-2;
  static constexpr double two_fifths_low = -0x1.999999999999ap-56;
};

/// pi / 2 times 2^63.
constexpr std::uint64_t half_pi_fixed = 0xc90fdaa22168c235;

/// 2 / pi, 64 bits a word. Word 0 is its integer part.
LOCKSTEP_INLINE std::uint64_t two_over_pi_word(int index) {
  static constexpr std::uint64_t words[] = {
      0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
      0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
      0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
      0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  return words[index];
}

/// (e^x - 1 - x) / x^2 for |x| <= ln 2 / 2.
/// Relative error of the function: 2^-28.3 (float), 2^-57.9 (double).
template <class P>
LOCKSTEP_INLINE P exp_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.fffffcp-2F, 0x1.555492p-3F, 0x1.5558bp-5F, 0x1.12398ap-7F,
                      0x1.6a4d6ep-10F);
  } else {
    return polynomial(x, 0x1.000000000000ap-1, 0x1.5555555555503p-3, 0x1.55555555506cep-5,
                      0x1.1111111125b43p-7, 0x1.6c16c18473548p-10, 0x1.a01a01348312cp-13,
                      0x1.a0199965eb42fp-16, 0x1.71df0fe0a45e7p-19, 0x1.28adf9a33ff58p-22,
                      0x1.ad9fffa6369p-26);
  }
}

/// 2 (atanh s - s) / s^3 at x = s^2, for |s| <= 3 - sqrt 8.
/// Relative error of the function: 2^-30.2 (float), 2^-59.5 (double).
template <class P>
LOCKSTEP_INLINE P atanh_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.55557ap-1F, 0x1.995ed4p-2F, 0x1.31e0e2p-2F);
  } else {
    return polynomial(x, 0x1.5555555555592p-1, 0x1.999999997fee7p-2, 0x1.24924941e61c4p-2,
                      0x1.c71c520f2050cp-3, 0x1.74663e3860c5cp-3, 0x1.39a1c23fe80b3p-3,
                      0x1.2f056d8fe3ae8p-3);
  }
}

/// 2 (atanh s - s - s^3 / 3 - s^5 / 5) / s^7, likewise.
/// Relative error of the function: 2^-72.8 (double).
template <class P>
LOCKSTEP_INLINE P atanh_far_tail(P x) {
  return polynomial(x, 0x1.24924924927cep-2, 0x1.c71c71c659e1dp-3, 0x1.745d17d77d1adp-3,
                    0x1.3b13782bf77b7p-3, 0x1.111dcfccf445ap-3, 0x1.de9e47acf9393p-4,
                    0x1.e7e1f4f5f6a61p-4);
}

/// (sin r - r) / r^3 at x = r^2, for |r| <= 0.79.
/// Relative error of the function: 2^-27.8 (float), 2^-57.8 (double).
template <class P>
LOCKSTEP_INLINE P sin_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, -0x1.555544p-3F, 0x1.1106cep-7F, -0x1.992056p-13F);
  } else {
    return polynomial(x, -0x1.5555555555547p-3, 0x1.111111110f5bcp-7, -0x1.a01a019bbc592p-13,
                      0x1.71de352f3bf31p-19, -0x1.ae5e2e4306c08p-26, 0x1.5d82f04e944d2p-33);
  }
}

/// (cos r - 1 + r^2 / 2) / r^4, likewise.
/// Relative error of the function: 2^-32.9 (float), 2^-63.8 (double).
template <class P>
LOCKSTEP_INLINE P cos_tail(P x) {
  if constexpr (is_single<P>) {
    return polynomial(x, 0x1.55554ap-5F, -0x1.6c0c1ep-10F, 0x1.99e336p-16F);
  } else {
    return polynomial(x, 0x1.555555555554ap-5, -0x1.6c16c16c14df7p-10, 0x1.a01a019c5abdbp-16,
                      -0x1.27e4f7cbcd1fp-22, 0x1.1ee9c217d7306p-29, -0x1.8f9925947f2e9p-37);
  }
}

}  // namespace lockstep::detail
