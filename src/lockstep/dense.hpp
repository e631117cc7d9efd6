// Small dense matrices, in batches or inside a kernel. See docs/dense.md.
#pragma once

#include <lockstep/dense/batched.hpp>
#include <lockstep/dense/in_kernel.hpp>
