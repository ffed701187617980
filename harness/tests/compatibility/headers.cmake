# Holds the installed headers to headers.txt and to docs/building.md, and compiles each by itself.
# Usage: cmake -DROOT=<project> -DCOMPILER=<c++> -DINCLUDES=<folders> -DWORK=<folder> -P headers.cmake
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE files ${ROOT}/sim/include/* ${ROOT}/replays/include/* ${ROOT}/harness/include/*
  ${ROOT}/bench/include/*)
set(installed "")
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/include/surefoot/" "" header ${file})
  list(APPEND installed ${header})
  set(file_of_${header} ${file})
endforeach()

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/headers.txt lines REGEX "^[a-z]")
set(listed "")
foreach(line IN LISTS lines)
  string(REPLACE " " ";" promised "${line}")
  list(POP_FRONT promised header)
  list(APPEND listed ${header})
  set(promised_by_${header} ${promised})
  if(NOT header IN_LIST installed)
    message(SEND_ERROR "${header} has been released, so it must stay")
  endif()
endforeach()

file(READ ${ROOT}/docs/building.md page)
string(REGEX REPLACE ".*\n## Headers\n([^#]*).*" "\\1" documented "${page}")

# The standard library is most of each header's compile time, so it is compiled once.
set(text "")
foreach(name algorithm array deque filesystem functional map memory optional span string vector)
  string(APPEND text "#include <${name}>\n")
endforeach()
file(WRITE ${WORK}/standard.hpp "${text}")
# Users have no src/ or tests/.
list(FILTER INCLUDES EXCLUDE REGEX "^(/usr/include)?$|/(src|tests)$")
list(TRANSFORM INCLUDES PREPEND -I)
execute_process(COMMAND ${COMPILER} -std=c++20 -x c++-header standard.hpp -o standard.hpp.gch
  WORKING_DIRECTORY ${WORK} COMMAND_ERROR_IS_FATAL ANY)

foreach(header IN LISTS installed)
  if(NOT header IN_LIST listed)
    message(SEND_ERROR "${header} is new. Move it to src/ or, if users need it, list it in headers.txt")
  endif()

  file(STRINGS ${file_of_${header}} first_line LIMIT_COUNT 1)
  string(FIND "${documented}" "`${header}`" position)
  if(first_line MATCHES "^// Not for users to include: ")
    if(NOT position EQUAL -1)
      message(SEND_ERROR "${header} is marked as not for users, but docs/building.md lists it")
    endif()
  elseif(position EQUAL -1)
    message(SEND_ERROR
      "${header} must be in docs/building.md, or start with '// Not for users to include: '")
  endif()

  file(WRITE ${WORK}/user.cpp "#include <surefoot/${header}>\n")
  execute_process(WORKING_DIRECTORY ${WORK} RESULT_VARIABLE failed ERROR_VARIABLE errors
    COMMAND ${COMPILER} -std=c++20 -fsyntax-only -include standard.hpp -MMD -MF user.d ${INCLUDES} user.cpp)
  if(failed)
    message(SEND_ERROR "${header} doesn't compile by itself:\n${errors}")
    continue()
  endif()
  file(READ ${WORK}/user.d brought)
  foreach(other IN LISTS promised_by_${header})
    if(NOT brought MATCHES "/surefoot/${other}")
      message(SEND_ERROR "${header} no longer brings ${other}, which its users may rely on")
    endif()
  endforeach()
endforeach()
file(REMOVE_RECURSE ${WORK})
