# Comes before a program that reads PTX as LLVM writes it. Within a function, `place` is "heading" or
# "body", `name` is the function's, and `is_ours` tells whether it is the library's.

BEGIN {
  while ((getline name < (ENVIRON["CGPU_SCRIPTS"] "/functions")) > 0)
    in_library[name] = 1
}

# A heading ends in a semicolon or, if there is a body, in a brace.
has_ended { place = has_ended = is_ours = "" }

{ begins = /^(\.(visible|weak) )?\.(func|entry) / }

begins {
  name = $0
  sub(/^[^(]*\.(func|entry) +(\([^)]*\) +)?/, "", name)
  sub(/[ (].*/, "", name)
  # LLVM numbers a name that two files have, and a copy that it makes.
  stem = name
  sub(/_\$_.*/, "", stem)
  is_ours = (stem in in_library) && !/^\.visible|\.entry /
  place = "heading"
}

{ opens = place == "heading" && /^\{/ }

opens { place = "body" }

{ has_ended = place == "heading" ? /;/ : place == "body" && /^\}/ }
