# Runs the sparse example on public matrices, and checks its exit status and what it prints.
if(NOT DEFINED ENV{LOCKSTEP_TEST_DATA})
  message("Skipped: LOCKSTEP_TEST_DATA is not set.")
  return()
endif()
set(ENV{OMP_PROC_BIND} false)

function(expect file status pattern)
  execute_process(COMMAND ${LAUNCHER} "${PROGRAM}" "$ENV{LOCKSTEP_TEST_DATA}/matrices/${file}"
                  RESULT_VARIABLE result OUTPUT_VARIABLE text ERROR_VARIABLE text)
  message("${text}")
  if(NOT result EQUAL 77 AND NOT (result EQUAL status AND text MATCHES "${pattern}"))
    message(FATAL_ERROR "${file}: expected status ${status} and '${pattern}', got ${result}")
  endif()
endfunction()

foreach(file pde900 ani4 1138_bus)
  expect(${file}.mtx 0 "recovered exactly.*residual.*checksums agree")
endforeach()
expect(west0067.mtx 1 "recovered exactly.*pivot in row 0")
expect(simple.mtx 1 "recovered exactly.*pivot in row 1")
expect(young1c.mtx 1 "young1c.mtx:1: the file holds complex values")
expect(lp_e226.mtx 1 "not square")
