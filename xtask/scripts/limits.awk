# Prints the PTX with limits on registers. Given the file `report`, from `ptxas -v`, each kernel in it
# is held to what it used there. Otherwise the library's functions are held, for a separate compile.

BEGIN {
  # With no more, a block of 1,024 threads runs twice on a multiprocessor.
  least = 32
  while (report && (getline line < report) > 0) {
    if (line ~ /Compiling entry function/) {
      split(line, quoted, "'")
    } else if (match(line, /Used [0-9]+ registers/)) {
      # They are given out in eights.
      used = int((substr(line, RSTART + 5) + 7) / 8) * 8
      limits[quoted[2]] = used < least ? least : used > 255 ? 255 : used
    }
  }
}

opens && (name in limits) { print ".maxnreg " limits[name] }

opens && is_ours && !report { print ".local_maxnreg " least }

{ print }
