# Sets `result` to `text` as C++ string literals, one for each line: MSVC takes none over 16 KB.
function(surefoot_literal result text)
  string(REPLACE "\n" "\n)embedded\" R\"embedded(" text "${text}")
  set(${result} "R\"embedded(${text})embedded\"" PARENT_SCOPE)
endfunction()

# Makes the text of the files that follow a std::string_view named `name`, in a private header of
# `target`. JavaScript modules become one, without the lines that import from each other.
# The bytes of its digest are `<name>Sha256`.
# Does nothing for a module that is left out.
function(surefoot_embed target header name)
  if(NOT TARGET ${target})
    return()
  endif()
  set(text "")
  foreach(file IN LISTS ARGN)
    get_filename_component(file ${file} ABSOLUTE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} part)
    string(REGEX REPLACE "\nimport [^\n]* from \"[.]/[a-z]+[.]js\";" "" part "${part}")
    string(APPEND text "${part}")
  endforeach()
  surefoot_literal(literal "${text}")
  string(SHA256 digest "${text}")
  string(REGEX REPLACE "(..)" "0x\\1," digest ${digest})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  file(CONFIGURE OUTPUT ${folder}/${header} @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace surefoot {
inline constexpr std::string_view @name@ = @literal@;
inline constexpr unsigned char @name@Sha256[] = {@digest@};
}
]])
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# Makes `name` an array of the names and texts of the files that match `glob`, in a private header of
# `target`.
function(surefoot_embed_files target header name glob)
  if(NOT TARGET ${target})
    return()
  endif()
  file(GLOB files CONFIGURE_DEPENDS ${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    cmake_path(GET file FILENAME file_name)
    surefoot_literal(literal "${text}")
    string(APPEND entries "{\"${file_name}\", ${literal}},\n")
  endforeach()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  file(CONFIGURE OUTPUT ${folder}/${header} @ONLY CONTENT [[
#pragma once
#include <string_view>
#include <utility>
namespace surefoot {
inline constexpr std::pair<std::string_view, std::string_view> @name@[] = {
@entries@};
}
]])
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
