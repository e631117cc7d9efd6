// Written by make_coefficients.py. Do not edit.
#pragma once

#include <cstdint>

#include <lockstep/core/extended.hpp>
#include <lockstep/core/twin.hpp>
#include <lockstep/math/polynomial.hpp>

namespace lockstep::detail {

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

/// 2^(index / 16).
template <class P>
LOCKSTEP_INLINE Extended<P> power_of_sixteenth(typename P::Bits index) {
  if constexpr (is_single<P>) {
    alignas(64) static constexpr float high[] = {
        0x1p+0F,        0x1.0b5586p+0F, 0x1.172b84p+0F, 0x1.2387a6p+0F,
        0x1.306fep+0F,  0x1.3dea64p+0F, 0x1.4bfdaep+0F, 0x1.5ab07ep+0F,
        0x1.6a09e6p+0F, 0x1.7a1148p+0F, 0x1.8ace54p+0F, 0x1.9c4918p+0F,
        0x1.ae89fap+0F, 0x1.c199bep+0F, 0x1.d5818ep+0F, 0x1.ea4afap+0F};
    alignas(64) static constexpr float low[] = {
        0x0p+0F,          0x1.9f3122p-25F,  -0x1.c15742p-27F, 0x1.ceac48p-25F,
        0x1.4636e2p-25F,  0x1.824684p-25F,  -0x1.593abcp-25F, -0x1.5bd5ecp-27F,
        0x1.9fcef4p-26F,  -0x1.829fdp-25F,  0x1.15506ep-27F,  0x1.51f848p-27F,
        -0x1.a94b14p-26F, -0x1.3d56b2p-27F, -0x1.822dbcp-27F, 0x1.52486cp-27F};
    return {lookup<16>(high, index), lookup<16>(low, index)};
  } else {
    alignas(64) static constexpr double high[] = {0x1p+0,
                                                  0x1.0b5586cf9890fp+0,
                                                  0x1.172b83c7d517bp+0,
                                                  0x1.2387a6e756238p+0,
                                                  0x1.306fe0a31b715p+0,
                                                  0x1.3dea64c123422p+0,
                                                  0x1.4bfdad5362a27p+0,
                                                  0x1.5ab07dd485429p+0,
                                                  0x1.6a09e667f3bcdp+0,
                                                  0x1.7a11473eb0187p+0,
                                                  0x1.8ace5422aa0dbp+0,
                                                  0x1.9c49182a3f09p+0,
                                                  0x1.ae89f995ad3adp+0,
                                                  0x1.c199bdd85529cp+0,
                                                  0x1.d5818dcfba487p+0,
                                                  0x1.ea4afa2a490dap+0};
    alignas(64) static constexpr double low[] = {0x0p+0,
                                                 0x1.8a62e4adc610bp-54,
                                                 -0x1.19041b9d78a76p-55,
                                                 0x1.9b07eb6c70573p-54,
                                                 0x1.6f46ad23182e4p-55,
                                                 0x1.ada0911f09ebcp-55,
                                                 0x1.d4397afec42e2p-56,
                                                 0x1.6324c054647adp-54,
                                                 -0x1.bdd3413b26456p-54,
                                                 -0x1.41577ee04992fp-55,
                                                 0x1.6e9f156864b27p-54,
                                                 0x1.c7c46b071f2bep-56,
                                                 0x1.7a1cd345dcc81p-54,
                                                 0x1.11065895048ddp-55,
                                                 0x1.2ed02d75b3707p-55,
                                                 -0x1.e9c23179c2893p-54};
    return {lookup<16>(high, index), lookup<16>(low, index)};
  }
}

/// log(1 + index / 16) in float, and log(1 + index / 32) in double.
template <class P>
LOCKSTEP_INLINE Extended<P> log_of_centre(typename P::Bits index) {
  if constexpr (is_single<P>) {
    alignas(64) static constexpr float high[] = {
        0x0p+0F,      0x1.f0ap-5F,  0x1.e27p-4F,  0x1.5ffp-3F, 0x1.c9p-3F,   0x1.1674p-2F,
        0x1.4618p-2F, 0x1.739cp-2F, 0x1.9f34p-2F, 0x1.c9p-2F,  0x1.f128p-2F, 0x1.0be8p-1F,
        0x1.1e86p-1F, 0x1.307ep-1F, 0x1.41d8p-1F, 0x1.52a2p-1F};
    alignas(64) static constexpr float low[] = {
        0x0p+0F,          0x1.86008cp-20F,  0x1.db8abcp-22F, 0x1.83853cp-18F,
        -0x1.070cacp-20F, 0x1.cababap-18F,  0x1.78438cp-19F, 0x1.7f6bbep-18F,
        -0x1.c13406p-18F, -0x1.070cacp-19F, 0x1.ebf5ep-19F,  -0x1.a37b5ap-18F,
        -0x1.431f7ep-22F, -0x1.19961ep-18F, 0x1.fd08cep-18F, 0x1.a4cb78p-18F};
    return {lookup<16>(high, index), lookup<16>(low, index)};
  } else {
    alignas(64) static constexpr double high[] = {0x0p+0,
                                                  0x1.f829b0e78p-6,
                                                  0x1.f0a30c0118p-5,
                                                  0x1.6f0d28ae58p-4,
                                                  0x1.e27076e2bp-4,
                                                  0x1.29552f82p-3,
                                                  0x1.5ff3070a7ap-3,
                                                  0x1.9525a9cf46p-3,
                                                  0x1.c8ff7c79aap-3,
                                                  0x1.fb9186d5e4p-3,
                                                  0x1.1675cababap-2,
                                                  0x1.2e8e2bae12p-2,
                                                  0x1.4618bc21c6p-2,
                                                  0x1.5d1bdbf581p-2,
                                                  0x1.739d7f6bbdp-2,
                                                  0x1.89a3386c14p-2,
                                                  0x1.9f323ecbfap-2,
                                                  0x1.b44f77bcc9p-2,
                                                  0x1.c8ff7c79aap-2,
                                                  0x1.dd46a04c1cp-2,
                                                  0x1.f128f5fafp-2,
                                                  0x1.02552a5a5dp-1,
                                                  0x1.0be72e42528p-1,
                                                  0x1.154c3d2f4d8p-1,
                                                  0x1.1e85f5e704p-1,
                                                  0x1.2795e1289bp-1,
                                                  0x1.307d7334f1p-1,
                                                  0x1.393e0d35628p-1,
                                                  0x1.41d8fe8467p-1,
                                                  0x1.4a4f85db04p-1,
                                                  0x1.52a2d265bc8p-1,
                                                  0x1.5ad404c35ap-1};
    alignas(64) static constexpr double low[] = {0x0p+0,
                                                 0x1.980267c7e09e4p-45,
                                                 -0x1.d599e83368e91p-45,
                                                 -0x1.4b4641b664613p-44,
                                                 -0x1.a342c2af0003cp-45,
                                                 -0x1.5b967f4471dfcp-44,
                                                 -0x1.8586f183bebf2p-44,
                                                 -0x1.297137d9f158fp-44,
                                                 -0x1.7794f689f8434p-45,
                                                 -0x1.d572aab993c87p-47,
                                                 0x1.8380e731f55c4p-44,
                                                 -0x1.67b1e99b72bd8p-45,
                                                 -0x1.3d82f484c84ccp-46,
                                                 -0x1.8d6bdc9c7c238p-44,
                                                 0x1.a7389314feb5p-52,
                                                 0x1.2d5ad38c40882p-45,
                                                 -0x1.ed03525ca2643p-44,
                                                 -0x1.3ae68224aa2cep-47,
                                                 -0x1.7794f689f8434p-44,
                                                 0x1.282fb989a9274p-44,
                                                 0x1.bb2cd720ec44cp-44,
                                                 0x1.fd8d38d2bafddp-46,
                                                 0x1.415b4c4bdd99fp-44,
                                                 -0x1.0b2b38662e34dp-44,
                                                 0x1.a07bd8b34be7cp-46,
                                                 0x1.1aeb783f3db97p-45,
                                                 0x1.7c3f6b2143eadp-46,
                                                 0x1.0cd4e221301b7p-44,
                                                 0x1.5732325e617a3p-44,
                                                 -0x1.44fdd840b8591p-45,
                                                 -0x1.2a88c41ba8752p-44,
                                                 -0x1.a609acaab41fcp-46};
    return {lookup<32>(high, index), lookup<32>(low, index)};
  }
}

/// atan of the numbers with two fraction bits from 1/2 to 4, then of infinity, 0 and 7/16.
template <class P>
LOCKSTEP_INLINE Extended<P> atan_of_centre(typename P::Bits index) {
  if constexpr (is_single<P>) {
    alignas(64) static constexpr float high[] = {
        0x1.dac67p-2F,  0x1.1e00bap-1F, 0x1.4978fap-1F, 0x1.700a7cp-1F,
        0x1.921fb6p-1F, 0x1.cac7c6p-1F, 0x1.f730bep-1F, 0x1.0d38f2p+0F,
        0x1.1b6e1ap+0F, 0x1.30b6d8p+0F, 0x1.3fc176p+0F, 0x1.4ae11p+0F,
        0x1.5368cap+0F, 0x1.921fb6p+0F, 0x0p+0F,        0x1.a64eecp-2F};
    alignas(64) static constexpr float low[] = {
        0x1.586ed4p-28F,  0x1.7bdfd6p-26F,  0x1.934f7p-28F,   0x1.5e118cp-27F,
        -0x1.777a5cp-26F, -0x1.0f720cp-26F, -0x1.afc12cp-26F, 0x1.8b7414p-25F,
        -0x1.a28838p-25F, -0x1.a56c96p-26F, 0x1.6f50acp-25F,  -0x1.cd3b2ep-27F,
        -0x1.5c2c6p-25F,  -0x1.777a5cp-25F, 0x0p+0F,          0x1.e611fep-29F};
    return {lookup<16>(high, index), lookup<16>(low, index)};
  } else {
    alignas(64) static constexpr double high[] = {
        0x1.dac670561bb4fp-2, 0x1.1e00babdefeb4p-1, 0x1.4978fa3269ee1p-1,
        0x1.700a7c5784634p-1, 0x1.921fb54442d18p-1, 0x1.cac7c57846f9ep-1,
        0x1.f730bd281f69bp-1, 0x1.0d38f2c5ba09fp+0, 0x1.1b6e192ebbe44p+0,
        0x1.30b6d796a4da8p+0, 0x1.3fc176b7a856p+0,  0x1.4ae10fc6589a5p+0,
        0x1.5368c951e9cfdp+0, 0x1.921fb54442d18p+0, 0x0p+0,
        0x1.a64eec3cc23fdp-2};
    alignas(64) static constexpr double low[] = {
        0x1.a2b7f222f65e2p-56,  -0x1.928df287a668fp-58, 0x1.2419a87f2a458p-56,
        -0x1.8c34d25aadef6p-56, 0x1.1a62633145c07p-55,  0x1.0dae13ad18a6bp-55,
        0x1.007887af0cbbdp-56,  -0x1.bd0dc231bfd7p-54,  0x1.b1b466a88828ep-54,
        0x1.6254cb03bb199p-54,  -0x1.441a3bd3f1083p-59, -0x1.3b03e8a27f555p-54,
        -0x1.96f47948a99f1p-54, 0x1.1a62633145c07p-54,  0x0p+0,
        -0x1.24dec1b50b7ffp-56};
    return {lookup<16>(high, index), lookup<16>(low, index)};
  }
}

}  // namespace lockstep::detail
