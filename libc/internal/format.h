// The engine of the printf family. It writes to memory and knows nothing of streams.
//
// With no `progress`, format_render stores as much of the text as fits in the window, and returns
// the length of all of it. With one, each call stores the next part and returns that part's length,
// so a text of any length passes through a small buffer in linear time:
//
//   struct format_progress progress;
//   format_begin(&progress, format, list);
//   do {
//     result = format_render(buffer, sizeof buffer, format, list, &progress);
//     send(buffer, result.length, progress.finished);
//   } while (!progress.finished);
//
// Every part but the last fills the window, and the last is empty only if the text is or there was
// an error. `progress.delivered` ends as the whole length. An error finishes the text; what came
// before it is still delivered. The engine stores no terminator, does not set errno, and leaves
// `list` as it was. It is fastest with a window aligned to 8 bytes.
#ifndef CGPU_INTERNAL_FORMAT_H
#define CGPU_INTERNAL_FORMAT_H

#include "format/arguments.h"
#include "format/fixed.h"
#include "format/integer.h"
#include "format/real.h"
#include "format/text.h"
#include "format/utf8_text.h"
#include "locale_state.h"
#include <errno.h>

struct format_result {
  uint32_t length;
  // A value for errno, or zero.
  int error;
};

// A step is up to eight plain characters and the conversion after them, if there is one. The next
// call repeats the step that overran the window, and passes over what was delivered of it.
struct format_progress {
  uint32_t delivered;
  bool finished;
  const char *step;
  struct variadic step_arguments;
  uint32_t step_offset;
  uint32_t step_string_length;
};

struct format_state {
  struct format_output output;
  // The position of the text's first byte.
  uint32_t bias;
  const char *cursor;
  struct variadic rest;
  // Of this step's string, if it has been measured.
  uint32_t string_length;
};

FORMAT_INLINE void format_begin(struct format_progress *progress, const char *format,
                                va_list list) {
  progress->delivered = 0;
  progress->finished = false;
  progress->step = format;
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): a caller may build the list by hand.
  va_copy(progress->step_arguments.list, list);
  progress->step_offset = 0;
  progress->step_string_length = FORMAT_UNMEASURED;
}

FORMAT_INLINE void format_store_count(void *target, uint32_t bits, uint32_t count) {
  if (bits == 8)
    *(signed char *)target = (signed char)count;
  else if (bits == 16)
    *(short *)target = (short)count;
  else if (bits == 32)
    *(int *)target = (int)count;
  else
    *(__attribute__((may_alias)) int64_t *)target = count;
}

// Parses the options and fetches the width and precision. Returns an error, or zero.
FORMAT_INLINE int format_read_options(struct format_state *state, const char *format, va_list list,
                                      struct format_specification *specification,
                                      int *value_source) {
  struct format_sources sources;
  format_parse_options(&state->cursor, specification, &sources);
  *value_source = sources.value;
  if (specification->width == FORMAT_TOO_LARGE || specification->precision == FORMAT_TOO_LARGE)
    return EOVERFLOW;
  if (sources.width > FORMAT_MAX_SOURCE || sources.precision > FORMAT_MAX_SOURCE ||
      sources.value > FORMAT_MAX_SOURCE)
    return EINVAL;
  if (sources.width != FORMAT_NO_ARGUMENT)
    format_set_width(specification,
                     (int)format_fetch(format, list, &state->rest, sources.width, FORMAT_INT));
  if (sources.precision != FORMAT_NO_ARGUMENT)
    format_set_precision(specification, (int)format_fetch(format, list, &state->rest,
                                                          sources.precision, FORMAT_INT));
  return 0;
}

// Starts at a percent sign. Returns an error, or zero.
FORMAT_INLINE int format_convert(struct format_state *state, const char *format, va_list list) {
  struct format_output *output = &state->output;
  const char *start = state->cursor++;
  if (*state->cursor == 'd' || *state->cursor == 'u') {
    format_plain_int(output, (uint32_t)variadic_int(&state->rest), *state->cursor++ == 'd');
    return 0;
  }
  struct format_specification specification = {.precision = FORMAT_NO_PRECISION};
  int source = FORMAT_NEXT_ARGUMENT;
  if (format_role_of(*state->cursor) == FORMAT_OPTION) {
    int error = format_read_options(state, format, list, &specification, &source);
    if (error)
      return error;
  }
  format_parse_conversion(&state->cursor, &specification);
  if (specification.conversion == '\0' || specification.bits == 0)
    return EINVAL;
  state->cursor++;
  enum format_type type = format_type_of(specification);
  format_argument argument =
      type == FORMAT_NOTHING ? 0 : format_fetch(format, list, &state->rest, source, type);

  uint32_t spaces = 0;
  if (specification.role >= FORMAT_SIGNED || (specification.role == FORMAT_POINTER && argument)) {
    spaces = format_integer(output, specification, (uint64_t)argument);
  } else if (specification.role == FORMAT_REAL) {
    if (format_plain_fixed(output, specification, (uint64_t)argument))
      return 0;
    struct format_field field = {*output, specification, argument};
    format_advance(output, format_with_real(&field));
  } else if (specification.role == FORMAT_COUNT) {
    void *target = (void *)(uintptr_t)argument;
    if (!target)
      return EINVAL;
    format_store_count(target, specification.bits, output->position - state->bias);
  } else {
    struct format_text text = {.start = start, .stride = 1};
    if (type == FORMAT_NOTHING) {
      // An unknown conversion stands for itself.
      text.length = specification.conversion == '%' ? 1 : (uint32_t)(state->cursor - start);
      specification.width = 0;
    } else if (!format_find_text(&text, specification, (uint64_t)argument, state->string_length)) {
      if (!locale_may_be_utf8())
        return EILSEQ;
      struct format_field field = {*output, specification, argument};
      format_advance(output, format_with_utf8(&field));
      return field.bits == 0 ? EILSEQ : 0;
    }
    state->string_length = text.length;
    spaces = format_text_field(output, specification, text);
  }
  format_repeat(output, ' ', spaces);
  return 0;
}

// Starts before the terminator. Returns an error, or zero.
FORMAT_INLINE int format_step(struct format_state *state, const char *format, va_list list) {
  if (*state->cursor != '%') {
    uint64_t chunk = 0;
    uint32_t shift = 0;
#pragma nounroll
    do {
      chunk |= (uint64_t)(unsigned char)*state->cursor++ << shift;
      shift += 8;
    } while (shift < 64 && *state->cursor != '\0' && *state->cursor != '%');
    format_put(&state->output, chunk, shift / 8);
  }
  int error = *state->cursor == '%' ? format_convert(state, format, list) : 0;
  return state->output.position - state->bias > INT_MAX ? EOVERFLOW : error;
}

FORMAT_SHARED struct format_result format_render(char *window, size_t size, const char *format,
                                                 va_list list, struct format_progress *progress) {
  uint32_t delivered = progress ? progress->delivered : 0;
  uint32_t room = size < INT_MAX - delivered ? (uint32_t)size : INT_MAX - delivered;
  struct format_state state;
  state.bias = ((uintptr_t)window - delivered) % 8;
  state.output = (struct format_output){
      .window = window,
      .position = state.bias + (progress ? progress->step_offset : 0),
      .first = state.bias + delivered,
      .end = state.bias + delivered + room,
  };
  state.cursor = progress ? progress->step : format;
  state.string_length = progress ? progress->step_string_length : FORMAT_UNMEASURED;
  if (progress)
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): format_begin made that list.
    va_copy(state.rest.list, progress->step_arguments.list);
  else
    va_copy(state.rest.list, list);

  int error = 0;
  bool overran = false;
  while (!error && *state.cursor != '\0') {
    error = format_step(&state, format, list);
    if (progress) {
      overran = state.output.position > state.output.end && error != EOVERFLOW;
      if (overran) {
        progress->step_string_length = state.string_length;
        error = 0; // The step will meet it again.
        break;
      }
      progress->step = state.cursor;
      progress->step_offset = state.output.position - state.bias;
      va_end(progress->step_arguments.list);
      va_copy(progress->step_arguments.list, state.rest.list);
    }
    state.string_length = FORMAT_UNMEASURED;
  }
  format_flush(&state.output);
  va_end(state.rest.list);
  if (!progress)
    return (struct format_result){state.output.position - state.bias, error};

  uint32_t length = format_smaller(state.output.position, state.output.end) - state.output.first;
  progress->delivered += length;
  progress->finished = !overran;
  if (!overran)
    va_end(progress->step_arguments.list);
  return (struct format_result){length, error};
}

#endif
