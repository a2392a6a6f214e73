# Prints the kernels that can reach the library and set no limit on registers themselves. Writes the
# PTX to the file `apart`, with the library's functions only declared.

begins {
  is_function[name] = 1
  if (/\.entry /)
    is_kernel[name] = 1
  if (is_ours) {
    reaches[name] = 1
    sub(/^(\.weak )?/, ".extern ")
  }
}

place == "heading" && /^\.(maxnreg|minnctapersm) / { has_limit[name] = 1 }

opens && is_ours { print ";" > apart }

!(place == "body" && is_ours) { print > apart }

# Taking an address counts as a call.
place == "body" && !is_ours && (/call|mov\.[bu]64/ || NF == 1) {
  for (left = split($0, words, /[ \t,;()]+/); left > 0; left--)
    if (words[left] in is_function)
      calls[name, words[left]] = 1
}

END {
  do {
    has_grown = 0
    for (call in calls) {
      split(call, ends, SUBSEP)
      if ((ends[2] in reaches) && !(ends[1] in reaches))
        has_grown = reaches[ends[1]] = 1
    }
  } while (has_grown)
  for (name in is_kernel)
    if ((name in reaches) && !(name in has_limit))
      print name
}
