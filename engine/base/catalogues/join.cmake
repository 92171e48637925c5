# Writes the .po files in CATALOGUES to OUTPUT, without their comments.
set(joined "")
foreach(catalogue IN LISTS CATALOGUES)
  file(READ ${catalogue} text)
  string(REGEX REPLACE "\n#[^\n]*" "" text "\n${text}")
  string(APPEND joined "${text}")
endforeach()
file(WRITE ${OUTPUT} "${joined}\n")
