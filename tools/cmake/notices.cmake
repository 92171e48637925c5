# The notices that the libraries' licences ask for. Each package has them in its folder `licences`.

# Installs FILE, if there is one, as licences/NAME.txt.
function(yueqi_install_licence name file)
  install(FILES ${file} DESTINATION ${YUEQI_DOC_FOLDER}/licences RENAME ${name}.txt COMPONENT licences OPTIONAL)
endfunction()

# Installs a library's notice: the licence that we take it under, where its source is, and then those of the further
# arguments that are files.
function(yueqi_install_notice name terms source)
  set(notice "Yueqi contains ${name}. Licence: ${terms}.\nIts source code is available at ${source}.\n")
  foreach(file IN LISTS ARGN)
    if(EXISTS ${file})
      file(READ ${file} text)
      string(APPEND notice "\n${text}")
    endif()
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/licences/${name}.txt "${notice}")
  yueqi_install_licence(${name} ${PROJECT_BINARY_DIR}/licences/${name}.txt)
endfunction()

# The same for a library that is installed. Debian's copyright file only refers to the text of a common licence.
function(yueqi_install_debian_notice name terms source package)
  yueqi_install_notice(${name} ${terms} "${source}" /usr/share/doc/${package}/copyright
    /usr/share/common-licenses/${terms})
endfunction()
