function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Configures the consumer with a stand-in for another Kokkos.
function(expect_refusal version devices)
  set(other "${SCRATCH}/kokkos-${version}")
  file(WRITE "${other}/KokkosConfigVersion.cmake" "set(PACKAGE_VERSION ${version})")
  file(WRITE "${other}/KokkosConfig.cmake" "set(Kokkos_DEVICES ${devices})\n"
       "add_library(Kokkos::kokkos INTERFACE IMPORTED)\n"
       "add_library(Kokkos::kokkoskernels INTERFACE IMPORTED)\n")
  execute_process(COMMAND "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/consumer"
                  -B "${other}/build" -G "${GENERATOR}" ${options} "-DKokkos_DIR=${other}"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
  string(REGEX REPLACE "[ \n]+" " " errors "${errors}")
  if(NOT failed OR NOT errors MATCHES "but this project uses Kokkos ${version} \\(")
    message(FATAL_ERROR "The package does not refuse Kokkos ${version} (${devices}): ${errors}")
  endif()
endfunction()

file(REMOVE_RECURSE "${SCRATCH}")
# Unoptimized, since two of the ways build the whole library again.
set(options -DWAY=${WAY} "-DCMAKE_CXX_COMPILER=${COMPILER}" -DCMAKE_BUILD_TYPE=None)

if(WAY STREQUAL "install")
  run("${CMAKE_COMMAND}" --install "${BINARY}" --prefix "${SCRATCH}/first")
  file(RENAME "${SCRATCH}/first" "${SCRATCH}/moved")
  list(APPEND options "-DCMAKE_PREFIX_PATH=${SCRATCH}/moved" -DWITH_MPI=${WITH_MPI})
  expect_refusal(3.0.0 "${KOKKOS_DEVICES}")
  expect_refusal(${KOKKOS_VERSION} THREADS)
else()
  list(APPEND options "-DKokkos_DIR=${KOKKOS_DIR}" "-DKokkosKernels_DIR=${KOKKOS_KERNELS_DIR}"
       "-DLOCKSTEP_VECTOR_FLAGS=${VECTOR_FLAGS}")
endif()

if(WAY STREQUAL "subdirectory")
  list(APPEND options "-DLOCATION=${SOURCE}")
elseif(WAY STREQUAL "fetch")
  find_program(git git)
  if(NOT git)
    message("Skipped: git is not installed.")
    return()
  endif()
  # A repository of its own, so that uncommitted work and unpacked archives are tested too.
  set(repository "${SCRATCH}/repository")
  file(COPY "${SOURCE}/CMakeLists.txt" "${SOURCE}/cmake" "${SOURCE}/src" DESTINATION "${repository}")
  set(git "${git}" -C "${repository}" -c user.name=test -c user.email=test -c commit.gpgsign=false)
  run(${git} init --quiet --initial-branch=main)
  run(${git} add .)
  run(${git} commit --quiet --message test)
  list(APPEND options "-DLOCATION=file://${repository}")
endif()

run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/consumer" -B "${SCRATCH}/build"
    -G "${GENERATOR}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ${options})
run("${CMAKE_COMMAND}" --build "${SCRATCH}/build" --parallel 2)

file(STRINGS "${SCRATCH}/build/compile_commands.json" command REGEX "\"command\".*main\\.cpp")
string(FIND "${command}" "${VECTOR_FLAGS}" found)
if(found EQUAL -1)
  message(FATAL_ERROR "The consumer is compiled without ${VECTOR_FLAGS}: ${command}")
endif()

if(WAY STREQUAL "install")
  # The package must outlive the checkout.
  file(GLOB_RECURSE recipes "${SCRATCH}/build/*link.txt" "${SCRATCH}/build/*.ninja")
  foreach(recipe IN LISTS recipes ITEMS "${SCRATCH}/build/compile_commands.json")
    file(READ "${recipe}" text)
    string(REPLACE "${SCRATCH}" "" text "${text}")
    foreach(folder "${SOURCE}/src" "${BINARY}")
      string(FIND "${text}" "${folder}" found)
      if(NOT found EQUAL -1)
        message(FATAL_ERROR "${recipe} refers to ${folder}")
      endif()
    endforeach()
  endforeach()
endif()

execute_process(COMMAND ${LAUNCHER} "${SCRATCH}/build/consumer" RESULT_VARIABLE result)
if(NOT result MATCHES "^(0|77)$")
  message(FATAL_ERROR "The consumer failed: ${result}")
endif()
