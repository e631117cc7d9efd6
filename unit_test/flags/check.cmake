cmake_minimum_required(VERSION 3.25)

file(READ /proc/cpuinfo cpu)
set(needs_avx2 avx2)
set(needs_avx512 avx512vl)
if(NOT cpu MATCHES "${needs_${ISA}}")
  message("Skipped: this CPU lacks ${ISA}.")
  return()
endif()
list(REMOVE_ITEM INCLUDES "")
list(TRANSFORM INCLUDES PREPEND -I)
execute_process(COMMAND ${COMPILE} ${INCLUDES} "${CMAKE_CURRENT_LIST_DIR}/on_host.cpp" -o "${PROGRAM}"
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${PROGRAM}" "${EXPECTED}" COMMAND_ERROR_IS_FATAL ANY)
