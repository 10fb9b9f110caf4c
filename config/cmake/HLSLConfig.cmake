# find_package(HLSL) gives the imported program HLSL::driver, and:
#
#   hlsl_add_shaders(<target> PROFILE <profile> SOURCES <file>...
#                    [ENTRY <name>] [VARIANTS <dir>...] [OUTPUT_DIRECTORY <dir>]
#                    [DEFINES <macro>...] [INCLUDE_DIRECTORIES <dir>...] [OPTIONS <option>...])
#
# A profile such as cs_6_6 is compiled once, to <dir>/<name>.dxil, or .spv with -spirv in OPTIONS.
# A bare stage such as cs is compiled for every build variant, or for those in VARIANTS, to
# <dir>/<variant>/<name>.dxil or .spv, with the manifest <dir>/<name>.json.

if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "The HLSL package needs CMake 3.20 or later")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

get_filename_component(HLSL_DRIVER "${CMAKE_CURRENT_LIST_DIR}/../../../bin/hlsl-driver" ABSOLUTE)
if(CMAKE_HOST_WIN32)
  string(APPEND HLSL_DRIVER ".exe")
endif()
if(NOT TARGET HLSL::driver)
  add_executable(HLSL::driver IMPORTED GLOBAL)
  set_target_properties(HLSL::driver PROPERTIES IMPORTED_LOCATION "${HLSL_DRIVER}")
endif()

function(hlsl_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROFILE;ENTRY;OUTPUT_DIRECTORY"
                        "SOURCES;VARIANTS;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  list(APPEND arg_SOURCES ${arg_UNPARSED_ARGUMENTS})
  if(NOT arg_PROFILE OR NOT arg_SOURCES)
    message(FATAL_ERROR "hlsl_add_shaders(${target}) needs PROFILE and SOURCES")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY "${target}")
  endif()
  get_filename_component(folder "${arg_OUTPUT_DIRECTORY}" ABSOLUTE
                         BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

  set(options -T "${arg_PROFILE}" ${arg_OPTIONS})
  if(arg_ENTRY)
    list(APPEND options -E "${arg_ENTRY}")
  endif()
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND options -D "${define}")
  endforeach()
  foreach(include IN LISTS arg_INCLUDE_DIRECTORIES)
    get_filename_component(include "${include}" ABSOLUTE)
    list(APPEND options -I "${include}")
  endforeach()
  foreach(variant IN LISTS arg_VARIANTS)
    list(APPEND options "--variant=${variant}")
  endforeach()

  set(outputs)
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME_WLE)
    if(arg_VARIANTS OR NOT arg_PROFILE MATCHES "_[0-9]")
      set(output "${folder}/${name}.json")
      set(output_options --all-variants -Fo "${folder}" "--manifest=${output}")
    else()
      if("-spirv" IN_LIST arg_OPTIONS)
        set(output "${folder}/${name}.spv")
      else()
        set(output "${folder}/${name}.dxil")
      endif()
      set(output_options -Fo "${output}")
    endif()
    if(output IN_LIST outputs)
      message(FATAL_ERROR "hlsl_add_shaders(${target}) has two sources called ${name}")
    endif()
    list(APPEND outputs "${output}")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND HLSL::driver ${options} ${output_options} -MF "${output}.d" "${source}"
      DEPENDS "${source}" HLSL::driver
      DEPFILE "${output}.d"
      COMMENT "Compiling the shader ${name}"
      VERBATIM)
  endforeach()
  add_custom_target("${target}" ALL DEPENDS ${outputs})
endfunction()

cmake_policy(POP)
