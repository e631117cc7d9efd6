# Fetches and builds the distribution's source packages, without root.

set(LOCKSTEP_DOWNLOAD_DIR "${PROJECT_SOURCE_DIR}/build/downloads" CACHE PATH
    "Where source packages are kept")
set(lockstep_bundle_dir "${PROJECT_BINARY_DIR}/bundled")

# Runs a command, and shows its output only if it fails.
function(lockstep_run directory)
  file(MAKE_DIRECTORY "${directory}")
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${directory}"
                  RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failed)
    list(JOIN ARGN " " command)
    message(NOTICE "${log}")
    message(FATAL_ERROR "This command failed (${failed}): ${command}")
  endif()
endfunction()

# Copies the system's repository lists into `directory`, with each binary entry as a source entry.
function(lockstep_write_source_lists directory)
  file(REMOVE_RECURSE "${directory}")
  file(GLOB lists /etc/apt/sources.list /etc/apt/sources.list.d/*.list
       /etc/apt/sources.list.d/*.sources)
  foreach(list IN LISTS lists)
    file(READ "${list}" text)
    string(REGEX REPLACE "\n[ \t]*deb-src[^\n]*" "" text "\n${text}")
    string(REGEX REPLACE "\n[ \t]*deb[ \t]" "\ndeb-src " text "${text}")
    string(REGEX REPLACE "\nTypes:[^\n]*" "\nTypes: deb-src" text "${text}")
    cmake_path(GET list FILENAME name)
    file(WRITE "${directory}/${name}" "${text}")
  endforeach()
endfunction()

# Sets `result` to the upstream archive of a source package. apt checks its signature and hash.
function(lockstep_download package result)
  set(folder "${LOCKSTEP_DOWNLOAD_DIR}/${package}")
  if(NOT EXISTS "${folder}/complete")
    find_program(LOCKSTEP_APT_GET apt-get)
    if(NOT LOCKSTEP_APT_GET)
      message(FATAL_ERROR "lockstep gets '${package}' with apt-get, which this system lacks. "
                          "Install it yourself and add its prefix to CMAKE_PREFIX_PATH: "
                          "see docs/building.md.")
    endif()
    message(STATUS "Downloading the source package ${package}")
    set(state "${LOCKSTEP_DOWNLOAD_DIR}/apt")
    file(MAKE_DIRECTORY "${state}/lists/partial" "${state}/cache/archives/partial")
    lockstep_write_source_lists("${state}/sources")
    # The system's update hooks need root and write outside these folders.
    file(WRITE "${state}/apt.conf"
         "Dir::Etc::SourceList \"/dev/null\";\nDir::Etc::SourceParts \"${state}/sources\";\n"
         "Dir::State::Lists \"${state}/lists\";\nDir::Cache \"${state}/cache\";\n"
         "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n"
         "#clear APT::Update::Post-Invoke-Success;\n")
    set(apt "${LOCKSTEP_APT_GET}" -c "${state}/apt.conf")
    # A third-party repository without sources fails the update; the download tells if it matters.
    execute_process(COMMAND ${apt} update OUTPUT_QUIET ERROR_QUIET)
    lockstep_run("${folder}" ${apt} source --download-only --only-source ${package})
    file(TOUCH "${folder}/complete")
  endif()
  file(GLOB archive "${folder}/*.orig.tar.?z" "${folder}/*.orig.tar.bz2")
  set(${result} "${archive}" PARENT_SCOPE)
endfunction()

# Unpacks the paths that match ARGN, or all, and sets `result` to the top folder.
function(lockstep_unpack package result)
  lockstep_download(${package} archive)
  set(folder "${lockstep_bundle_dir}/source/${package}")
  file(REMOVE_RECURSE "${folder}")
  lockstep_run("${folder}" "${CMAKE_COMMAND}" -E tar xf "${archive}" ${ARGN})
  file(GLOB top "${folder}/*")
  set(${result} "${top}" PARENT_SCOPE)
endfunction()

# Builds the CMake project in `source` with the options in ARGN, and installs it under `prefix`.
function(lockstep_build_dependency name source prefix)
  message(STATUS "Building ${name}")
  set(build "${lockstep_bundle_dir}/build/${name}")
  file(REMOVE_RECURSE "${build}")
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  lockstep_run("${build}" "${CMAKE_COMMAND}" "${source}" -G "${CMAKE_GENERATOR}"
               "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_INSTALL_PREFIX=${prefix}"
               -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=17
               -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_POLICY_VERSION_MINIMUM=3.5 ${ARGN})
  lockstep_run("${build}" "${CMAKE_COMMAND}" --build . --parallel ${cores} --target install)
endfunction()
