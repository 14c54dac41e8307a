# Earlier versions have no library for language servers.
if(MPI_TIDY_LLVM_VERSION GREATER_EQUAL 22)
  set(server Server/Marks.cpp Server/Server.cpp Server/Workspace.cpp)
endif()
mpi_tidy_layer(Driver CLANG
  USES Engine ${MPI_TIDY_FRONTENDS}
  SOURCES
  Diagnostics.cpp
  Driver.cpp
  Output/Baseline.cpp
  Output/Fixes.cpp
  Output/GitHub.cpp
  Output/Pages.cpp
  Output/Places.cpp
  Output/Sarif.cpp
  Output/Summary.cpp
  Output/Text.cpp
  Project/Build.cpp
  Project/Configuration.cpp
  Project/Database.cpp
  Project/Includes.cpp
  Project/Languages.cpp
  Project/Project.cpp
  Scan/Cache.cpp
  Scan/Collector.cpp
  Scan/Programs.cpp
  Scan/Replay.cpp
  Scan/Scan.cpp
  Scan/Tally.cpp
  Scan/Units.cpp
  Scan/Workers.cpp
  Settings.cpp
  ${server}
)
target_compile_definitions(MPITidyDriver PUBLIC MPI_TIDY_VERSION="${PROJECT_VERSION}")

# --explain prints the manual's pages, so they are compiled in.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(table "")
foreach(page IN LISTS pages)
  get_filename_component(check ${page} NAME_WE)
  # The server links to them.
  configure_file(${page} ${PROJECT_BINARY_DIR}/share/doc/mpi-tidy/checks/${check}.md
                 COPYONLY)
  file(READ ${page} text)
  string(APPEND table ".Case(\"${check}\", R\"page(${text})page\")\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@table@" @ONLY)
target_include_directories(MPITidyDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
