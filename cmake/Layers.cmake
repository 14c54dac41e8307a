# mpi_tidy_layer(NAME USES layer... SOURCES file...) builds one folder of lib/ as
# the library MPITidyNAME. The build fails if the layer includes a header of one
# that it does not use, directly or through another. A layer can use only those
# that were declared before it, so the layers point one way.
#
# CLANG lets it include Clang's and Flang's headers, which are slow to compile.
# OBJECT is for a layer that nothing refers to, since it registers itself.
function(mpi_tidy_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "CLANG;OBJECT" "" "USES;SOURCES")
  string(REPLACE / "" target MPITidy${name})
  if(layer_OBJECT)
    add_library(${target} OBJECT ${layer_SOURCES})
  else()
    add_library(${target} STATIC ${layer_SOURCES})
  endif()
  set_target_properties(${target} PROPERTIES
                        ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${target} PRIVATE .)

  set(allowed ${name})
  foreach(used IN LISTS layer_USES)
    string(REPLACE / "" used MPITidy${used})
    if(NOT TARGET ${used})
      message(FATAL_ERROR "${target} uses ${used}, which does not lie below it")
    endif()
    target_link_libraries(${target} PUBLIC ${used})
    get_target_property(below ${used} MPI_TIDY_LAYERS)
    list(APPEND allowed ${below})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES MPI_TIDY_LAYERS "${allowed}")

  # The headers of a layer stand in its public folder, or beside its sources.
  set(patterns ${PROJECT_SOURCE_DIR}/include/mpi-tidy/${name}/*.h)
  foreach(source IN LISTS layer_SOURCES)
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(folder ${source} DIRECTORY)
    list(APPEND patterns ${source} ${folder}/*.h)
  endforeach()
  list(REMOVE_DUPLICATES patterns)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/VerifyLayer.cmake)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.verified)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DALLOWED=${allowed}"
            -DCLANG=${layer_CLANG} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} ${script}
    COMMENT "Verifying the includes of ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE ${stamp})
endfunction()
