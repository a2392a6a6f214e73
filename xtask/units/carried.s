# Puts a linked program into the launcher. runtime/launcher/carried.c reads it.

  .section .rodata
  .globl cgpu_carried_image, cgpu_carried_image_end
cgpu_carried_image:
  .incbin "image"
cgpu_carried_image_end:
  .byte 0
  .incbin "strings"

  .section .note.GNU-stack, "", %progbits
