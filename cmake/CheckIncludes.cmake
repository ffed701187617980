# Fails if a file includes what its module or layer must not depend on. Debian keeps all headers in
# one folder, so the compiler would not notice. Usage: cmake -DROOT=<project> -P CheckIncludes.cmake
cmake_minimum_required(VERSION 3.25)

# What each module may include besides itself: other modules, and the libraries named below.
set(core_may toml)
set(sim_may core box2d)
set(content_may core sim box2d toml xml)
set(replays_may core)
set(harness_may core replays toml xml)
set(gtest_may core replays harness googletest)
set(cli_may core replays harness cli11 gif)
set(viewer_may core replays harness sdl imgui)
set(bench_may core replays harness benchmark)
# Private to core and content: the reader that they share.
set(toml_may core)

# A game's `main` gets the commands of the modules that it links.
set(harness/include/surefoot/cli/main.hpp_may viewer bench)

# The libraries that a game which only records must be able to do without, by their headers.
set(libraries box2d sdl imgui googletest benchmark cli11 xml gif)
set(box2d_headers "^box2d/")
set(sdl_headers "^SDL")
set(imgui_headers "^(imgui|backends/imgui)")
set(googletest_headers "^g(test|mock)/")
set(benchmark_headers "^benchmark/")
set(cli11_headers "^CLI/")
set(xml_headers "^pugixml")
set(gif_headers "^(gif_lib|stb/)")

# The layers of `harness`, from the lowest. Each is a folder of its sources, has the public headers
# listed here, and may include only itself and those before it. The modules that use `harness` stand
# with `commands`.
set(layers engines run search suite report commands)
set(run_public changes diff divergence intent progress setups)
set(search_public feel fit repair slack solve)
set(suite_public discovery results shard suite sweep verify)
set(report_public ci_reports report)
set(commands_public command)

# The GIF's drawing belongs to `report`, but is built with `cli`, so that a program which links only
# `harness` needs neither giflib nor stb.
set(gif_folder "^(harness/src/)?cli/render/")

# The one upward include. Programs get `Exit`, and the rest of that header, through this one.
set(harness/include/surefoot/harness/results.hpp_keeps surefoot/harness/command.hpp)

# Calls to the operating system are in one folder, so that a port has one place to change.
set(posix_headers "^((unistd|fcntl|poll|signal|spawn|fnmatch)\\.h$|csignal$|sys/|netinet/)")
set(os_folder "^sim/src/core/os/")

# Sets `result` to the layer of a file or an included header, or to nothing if it is in none.
function(find_layer result path)
  set(found "")
  if(path MATCHES "${gif_folder}")
    set(found report)
  elseif(path MATCHES "(^|/)surefoot/harness/(.*)\\.hpp$")
    foreach(layer IN LISTS layers)
      if(CMAKE_MATCH_2 IN_LIST ${layer}_public)
        set(found ${layer})
      endif()
    endforeach()
  elseif(path MATCHES "^(harness/src/)?harness/([^/]+)/" AND CMAKE_MATCH_2 IN_LIST layers)
    set(found ${CMAKE_MATCH_2})
  elseif(path MATCHES "^(surefoot/)?cli/")
    set(found commands)
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(check_layer file layer header)
  find_layer(used "${header}")
  list(FIND layers "${layer}" own_height)
  list(FIND layers "${used}" used_height)
  if(header MATCHES "(^|/)\\.\\./")
    message(SEND_ERROR "${file} includes ${header}; give its path from src/, which shows its layer")
  elseif(used_height GREATER own_height AND NOT header IN_LIST ${file}_keeps)
    message(SEND_ERROR "${file} includes ${header}, but ${layer} lies below ${used}")
  endif()
endfunction()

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
  find_layer(layer "${file}")
  if(module STREQUAL "harness" AND NOT layer)
    message(SEND_ERROR "${file} is in no layer that ${CMAKE_CURRENT_LIST_FILE} lists")
  endif()
  file(STRINGS "${ROOT}/${file}" lines REGEX "^ *# *include")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^[^<\"]*[<\"]([^>\"]*).*" "\\1" header "${line}")
    find_owner("${header}")
    if(owner AND NOT owner IN_LIST allowed)
      message(SEND_ERROR "${file} includes ${header}, but ${module} must not depend on ${owner}")
    elseif(layer)
      check_layer("${file}" ${layer} "${header}")
    endif()
    if(header MATCHES "${posix_headers}" AND NOT file MATCHES "${os_folder}")
      message(SEND_ERROR "${file} includes ${header}, but only sim/src/core/os may call the system")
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
