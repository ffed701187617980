# Fails if a module includes what it must not depend on. Debian keeps all headers in one folder, so
# the compiler would not notice. Usage: cmake -DROOT=<project> -P CheckIncludes.cmake
cmake_minimum_required(VERSION 3.25)

# What each module may include besides itself: other modules, and the libraries named below.
set(core_may toml)
set(sim_may core box2d)
set(content_may core sim box2d toml xml)
set(replays_may core)
set(harness_may core replays toml)
set(gtest_may core replays harness googletest)
set(cli_may core replays harness cli11)
set(viewer_may core replays harness sdl imgui)
set(bench_may core replays harness benchmark)
# Private to core and content: the reader that they share.
set(toml_may core)

# A game's `main` gets the commands of the modules that it links.
set(harness/include/surefoot/cli/main.hpp_may viewer bench)

# The libraries that a game which only records must be able to do without, by their headers.
set(libraries box2d sdl imgui googletest benchmark cli11 xml)
set(box2d_headers "^box2d/")
set(sdl_headers "^SDL")
set(imgui_headers "^(imgui|backends/imgui)")
set(googletest_headers "^g(test|mock)/")
set(benchmark_headers "^benchmark/")
set(cli11_headers "^CLI/")
set(xml_headers "^pugixml")

# Sets `owner` to the module or library that a header belongs to, or to nothing if any may use it.
function(find_owner header)
  set(owner "")
  if(header MATCHES "^(\\.\\./|surefoot/)*([a-z0-9_]+)/")
    if(DEFINED ${CMAKE_MATCH_2}_may)
      set(owner ${CMAKE_MATCH_2})
    endif()
  endif()
  foreach(library IN LISTS libraries)
    if(header MATCHES "${${library}_headers}")
      set(owner ${library})
    endif()
  endforeach()
  return(PROPAGATE owner)
endfunction()

function(check_file file module)
  set(allowed ${module} ${${module}_may} ${${file}_may})
  file(STRINGS "${ROOT}/${file}" lines REGEX "^ *# *include")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^[^<\"]*[<\"]([^>\"]*).*" "\\1" header "${line}")
    find_owner("${header}")
    if(owner AND NOT owner IN_LIST allowed)
      message(SEND_ERROR "${file} includes ${header}, but ${module} must not depend on ${owner}")
    endif()
  endforeach()
endfunction()

get_filename_component(ROOT "${ROOT}" ABSOLUTE)
set(files "")
foreach(folder sim replays harness bench)
  file(GLOB_RECURSE found RELATIVE "${ROOT}" "${ROOT}/${folder}/include/*.hpp"
    "${ROOT}/${folder}/src/*.[ch]pp")
  list(APPEND files ${found})
endforeach()
if(NOT files)
  message(FATAL_ERROR "No sources under ${ROOT}")
endif()

foreach(file IN LISTS files)
  string(REGEX REPLACE "^[a-z]+/(include/surefoot|src)/([^/]+)/.*" "\\2" module "${file}")
  if(DEFINED ${module}_may)
    check_file("${file}" "${module}")
  else()
    message(SEND_ERROR "${file} is in no module that ${CMAKE_CURRENT_LIST_FILE} lists")
  endif()
endforeach()
