# Reads PTX twice, and prints it. In relocatable code, Clang renames a static variable once it sees
# the host use it, and earlier device code keeps the old name, which nothing defines. This gives that
# code the new name, unless several files have such a variable of one name.

function variable(    name) {
  name = $0
  sub(/ *[[=;].*/, "", name)
  sub(/.*[ \t]/, "", name)
  return name
}

NR == FNR {
  if (/^\.extern \.(global|const) /) {
    is_undefined[variable()] = 1
  } else if (/^\.(visible|weak) \.(global|const) .*__static__/) {
    old = new = variable()
    sub(/__static__[0-9a-f_]*$/, "", old)
    renamed[old] = definitions[old]++ ? "" : new
  }
  next
}

FNR == 1 {
  for (old in renamed)
    if (renamed[old] != "" && (old in is_undefined))
      cures[old] = renamed[old]
}

/^\.extern / && (variable() in cures) { next }

/_Z/ {
  rest = $0
  $0 = ""
  while (match(rest, /[A-Za-z0-9_$]+/)) {
    word = substr(rest, RSTART, RLENGTH)
    $0 = $0 substr(rest, 1, RSTART - 1) (word in cures ? cures[word] : word)
    rest = substr(rest, RSTART + RLENGTH)
  }
  $0 = $0 rest
}

{ print }
