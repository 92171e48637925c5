if(NOT EMSCRIPTEN)
  return()
endif()

add_executable(yueqi-wasm binding.cpp)
target_link_libraries(yueqi-wasm PRIVATE yueqi_c)
yueqi_optimise(yueqi-wasm -Oz -O0)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(yueqi-wasm PROPERTIES OUTPUT_NAME yueqi LINK_DEPENDS "${here}/binding.js;${here}/names.js")
target_link_options(yueqi-wasm PRIVATE -O3 --no-entry --js-library=${here}/binding.js --extern-post-js=${here}/names.js
  -sMODULARIZE -sEXPORT_NAME=Yueqi -sEXPORTED_RUNTIME_METHODS=FS -sFORCE_FILESYSTEM
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB -Wno-version-check)

# Emscripten ignores any of its own keys in a page's config that is not listed.
set(config_keys locateFile,wasmBinary,instantiateWasm,setStatus,preRun,postRun,onRuntimeInitialized,onAbort,print,printErr)
if(YUEQI_WASM_THREADS)
  # Without noExitRuntime in the list, Emscripten ends all threads after the first line that one of them prints.
  string(APPEND config_keys ,mainScriptUrlOrBlob,wasmMemory,noExitRuntime)
endif()
target_link_options(yueqi-wasm PRIVATE -sINCOMING_MODULE_JS_API=${config_keys})

if(YUEQI_WASM_THREADS)
  # One Worker reads commands and one searches. More are started when Threads asks for them.
  target_link_options(yueqi-wasm PRIVATE -sPTHREAD_POOL_SIZE=2 -sPTHREAD_POOL_SIZE_STRICT=0 -sINITIAL_MEMORY=64MB
    --pre-js=${here}/threads.js -Wno-pthreads-mem-growth)
  set_property(TARGET yueqi-wasm APPEND PROPERTY LINK_DEPENDS ${here}/threads.js)
  install(FILES $<TARGET_FILE:yueqi-wasm> ${PROJECT_BINARY_DIR}/yueqi.wasm yueqi.d.ts DESTINATION threads)
else()
  configure_file(package.json.in package.json @ONLY)
  install(FILES $<TARGET_FILE:yueqi-wasm> ${PROJECT_BINARY_DIR}/yueqi.wasm yueqi.d.ts README.md
    ${CMAKE_CURRENT_BINARY_DIR}/package.json DESTINATION .)
  install(DIRECTORY example DESTINATION .)
  yueqi_install_licence(emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
  yueqi_install_licence(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
  yueqi_install_licence(libc++ ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)
endif()
