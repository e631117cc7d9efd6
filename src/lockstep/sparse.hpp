// Sparse matrices: reading, incomplete LU, coloring and Jacobian recovery.
#pragma once

#include <lockstep/sparse/coloring.hpp>
#include <lockstep/sparse/ilu.hpp>
#include <lockstep/sparse/ilu_preconditioner.hpp>
#include <lockstep/sparse/jacobian.hpp>
#include <lockstep/sparse/matrix_market.hpp>
#include <lockstep/sparse/triangular_solver.hpp>
