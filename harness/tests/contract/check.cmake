# Compiles misfits.cpp.in with COMPILER, and compares its errors with its comments.
set(source ${CMAKE_CURRENT_LIST_DIR}/misfits.cpp.in)
execute_process(ERROR_VARIABLE output COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C
  ${COMPILER} -std=c++20 -fsyntax-only -I${ROOT}/sim/include -I${ROOT}/replays/include
  -I${ROOT}/harness/include -x c++ ${source})
file(READ ${source} text)
string(REGEX MATCHALL "// error: [^\n]*" wanted "${text}")
string(REGEX MATCHALL ": error: [^\n;]*" errors "${output}")

foreach(comment error IN ZIP_LISTS wanted errors)
  string(REPLACE "// error: " "" words "${comment}")
  string(FIND "${error}" "${words}" position)
  if(words STREQUAL "" OR position EQUAL -1)
    message(FATAL_ERROR "Wanted an error with '${words}', but got '${error}':\n${output}")
  endif()
endforeach()
