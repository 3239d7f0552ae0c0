# Joins the page, style and modules in VIEWER into the C file OUTPUT, which page_text.h declares.
include(${VIEWER}/files.cmake)

# The modules become one, so their top-level names must differ and imports must not rename.
set(script "")
foreach(module ${viewer_modules})
  file(READ ${VIEWER}/${module} text)
  string(REGEX REPLACE "\nimport {[^}]*} from \"[^\"]*\";" "" text "\n${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "${text}")
endforeach()
file(READ ${VIEWER}/theme.css theme)
file(READ ${VIEWER}/viewer.css style)
file(READ ${VIEWER}/overview.css overview)
file(READ ${VIEWER}/page.html page)
string(REPLACE "<!-- style -->" "<style>\n${theme}${style}${overview}</style>" page "${page}")
string(REPLACE "<!-- script -->" "<script type=\"module\">${script}</script>" page "${page}")

# Compilers need not take a string literal this long.
function(append_array name text)
  file(WRITE ${OUTPUT}.part "${text}")
  file(READ ${OUTPUT}.part digits HEX)
  file(REMOVE ${OUTPUT}.part)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  file(APPEND ${OUTPUT} "const unsigned char ${name}[] = {${bytes}0};\n")
endfunction()

string(FIND "${page}" "<!-- reports -->" middle)
string(SUBSTRING "${page}" 0 ${middle} before)
string(SUBSTRING "${page}" ${middle} -1 after)
file(WRITE ${OUTPUT} "#include \"report/pictures/page_text.h\"\n")
append_array(page_before_reports "${before}")
append_array(page_after_reports "${after}")
