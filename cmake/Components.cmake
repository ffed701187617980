include(${CMAKE_CURRENT_LIST_DIR}/Modules.cmake)

# Sets `result` to the modules to build, and finds their libraries. What SUREFOOT_COMPONENTS names
# is required; if it names nothing, a module that lacks a library is left out. A library of
# the wrong version is an error, except inside another project, which may have it for its own use.
function(surefoot_choose_modules result)
  set(wanted ${SUREFOOT_COMPONENTS})
  if(NOT wanted OR wanted STREQUAL "all")
    set(wanted ${surefoot_modules})
  endif()
  # The scripts hide STATUS.
  set(level STATUS)
  if(PROJECT_IS_TOP_LEVEL)
    set(level NOTICE)
  endif()
  set(chosen "")
  foreach(module IN LISTS wanted)
    if(NOT module IN_LIST surefoot_modules)
      list(JOIN surefoot_modules ";" known)
      message(FATAL_ERROR "SUREFOOT_COMPONENTS: '${module}' is no component. Choose from ${known}")
    endif()
    surefoot_find_libraries(missing ${module} LINKS INCLUDES)
    if(NOT missing)
      list(APPEND chosen ${module})
    elseif(SUREFOOT_COMPONENTS OR module STREQUAL "core")
      message(FATAL_ERROR "surefoot::${module} needs what wasn't found: ${missing}")
    elseif(missing_by_version AND PROJECT_IS_TOP_LEVEL)
      message(FATAL_ERROR "surefoot::${module} needs what wasn't found: ${missing}. "
        "Put such a version first in CMAKE_PREFIX_PATH and configure with --fresh, "
        "or name only the components that you need in SUREFOOT_COMPONENTS")
    else()
      message(${level} "surefoot::${module} is left out. Not found: ${missing}")
    endif()
  endforeach()
  surefoot_with_used_modules(${result} ${chosen})
  return(PROPAGATE ${result})
endfunction()

# Sets `result` to whether every surefoot::<module> among the targets given is being built.
function(surefoot_builds result)
  set(modules ${ARGN})
  list(FILTER modules INCLUDE REGEX "^surefoot::")
  list(TRANSFORM modules REPLACE "^surefoot::" "")
  list(REMOVE_ITEM modules ${surefoot_built_modules})
  string(COMPARE EQUAL "${modules}" "" ${result})
  return(PROPAGATE ${result})
endfunction()
