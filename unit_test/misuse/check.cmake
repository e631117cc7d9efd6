set(ENV{LC_ALL} C)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BINARY}" --target lockstep_mistakes
                OUTPUT_VARIABLE log ERROR_VARIABLE log)
# These would upset CMake's lists.
string(REGEX REPLACE "[][;]" " " log "${log}")
string(REGEX MATCHALL "[^\n]*: error: [^\n]*" errors "${log}")

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/mistakes.cpp" expectations REGEX "// error: ")
list(TRANSFORM expectations REPLACE ".*// error: " "")
foreach(expected IN LISTS expectations)
  set(position -1)
  foreach(error IN LISTS errors)
    string(FIND "${error}" "${expected}" position)
    if(NOT position EQUAL -1)
      list(FIND errors "${error}" index)
      list(REMOVE_AT errors ${index})
      break()
    endif()
  endforeach()
  if(position EQUAL -1)
    message(SEND_ERROR "No error says: ${expected}")
  endif()
endforeach()

# nvcc goes on with a class or function after its static_assert has failed.
if(errors AND NOT COMPILER_ID STREQUAL "NVIDIA")
  list(JOIN errors "\n" errors)
  message(SEND_ERROR "There are further errors:\n${errors}")
endif()
