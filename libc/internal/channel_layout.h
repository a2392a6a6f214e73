// The pinned memory that device threads and the host's server share. See docs/channel.md.
#ifndef CGPU_INTERNAL_CHANNEL_LAYOUT_H
#define CGPU_INTERNAL_CHANNEL_LAYOUT_H

#include <stdint.h>

enum {
  CGPU_CHANNEL_VERSION = 2,
  CGPU_CHANNEL_SLOTS = 32768,
  CGPU_SLOT_BYTES = 96,
  CGPU_READ_BUFFERS = 32,
  CGPU_READ_BUFFER_BYTES = 170 * CGPU_SLOT_BYTES,
  CGPU_VARIABLE_BYTES = 256 << 10,
};

// A FILE pointer is a number: a place in the host's table, plus CGPU_STREAMS for each time that the
// place has been opened. Place 0 is never used.
enum { CGPU_STREAM_IN = 1, CGPU_STREAM_OUT, CGPU_STREAM_ERROR, CGPU_STREAMS = 4096 };

// Each comment gives the message, and then the reply's value if it has a meaning. A string includes
// its terminator.
enum cgpu_opcode {
  // These act on the part's stream.
  CGPU_OPCODE_PUT_LINE = 1, // Bytes, to which the host adds a newline.
  CGPU_OPCODE_WRITE,        // Bytes; how many were written.
  CGPU_OPCODE_READ,         // A cgpu_read; whether the end of the file or an error was met.
  CGPU_OPCODE_UNREAD,       // Bytes to be read again.
  CGPU_OPCODE_SEEK,         // A cgpu_seek.
  CGPU_OPCODE_TELL,         // Nothing; the position.
  CGPU_OPCODE_FLUSH,        // Nothing.
  CGPU_OPCODE_CLOSE,        // Nothing.
  CGPU_OPCODE_AT_END,       // Nothing; the indicator.
  CGPU_OPCODE_HAS_ERROR,    // Nothing; the indicator.
  CGPU_OPCODE_CLEAR,        // Nothing.

  CGPU_OPCODE_FLUSH_ALL, // Nothing.
  CGPU_OPCODE_OPEN,      // A path and a mode; the stream.
  CGPU_OPCODE_REMOVE,    // A path.
  CGPU_OPCODE_RENAME,    // Two paths.
  CGPU_OPCODE_VARIABLE,  // A name; the offset of its value in the channel, or 0.
  CGPU_OPCODE_COMMAND,   // A command; its wait status.
  CGPU_OPCODE_TIME,      // The 32-bit number of a clock; its nanoseconds.
  CGPU_OPCODE_ELAPSED,   // Nothing; the nanoseconds since the server started.
  CGPU_OPCODE_EXIT,      // The 32-bit status.
  CGPU_OPCODE_ABORT,     // A cgpu_failure.
  CGPU_OPCODE_ASSERT,    // A cgpu_failure, and then the condition, the file and the function.

  // From here on a message begins with a cgpu_call, of which the comment gives the numbers in use.
  // Each does what the POSIX function of its name does, and gives that function's result.

  // These act on the part's stream.
  CGPU_OPCODE_FREOPEN, // Whether there is a path; the path and a mode.
  CGPU_OPCODE_SETVBUF, // The mode.
  CGPU_OPCODE_FILENO,
  CGPU_OPCODE_MEMORY_CHANGES, // Replies with a cgpu_changes.
  CGPU_OPCODE_MEMORY_READ,    // An offset and a limit. Replies with bytes, and their count.

  // These give a stream.
  CGPU_OPCODE_FDOPEN, // A descriptor; a mode.
  CGPU_OPCODE_TMPFILE,
  CGPU_OPCODE_MEMORY_OPEN, // The most bytes or -1, 'r', 'w' or 'a', and whether '+'; the contents.

  // The first number is a descriptor.
  CGPU_OPCODE_CLOSE_DESCRIPTOR,
  CGPU_OPCODE_PREAD,     // A limit, and an offset or -1. Replies with bytes.
  CGPU_OPCODE_PWRITE,    // An offset or -1; bytes.
  CGPU_OPCODE_LSEEK,     // An offset and an origin.
  CGPU_OPCODE_DUP2,      // The other descriptor.
  CGPU_OPCODE_FCNTL,     // A command and its argument.
  CGPU_OPCODE_FSTAT,     // Replies with a cgpu_status.
  CGPU_OPCODE_FTRUNCATE, // A length.
  CGPU_OPCODE_FCHMOD,    // A mode.
  CGPU_OPCODE_FCHOWN,    // A user and a group.
  CGPU_OPCODE_FSYNC,
  CGPU_OPCODE_ISATTY,

  // A path follows the numbers.
  CGPU_OPCODE_OPEN_DESCRIPTOR, // Flags and a mode.
  CGPU_OPCODE_STAT,            // Whether to follow a link. Replies with a cgpu_status.
  CGPU_OPCODE_ACCESS,          // The permissions.
  CGPU_OPCODE_MKDIR,           // A mode.
  CGPU_OPCODE_CHMOD,           // A mode.
  CGPU_OPCODE_CHOWN,           // A user and a group.
  CGPU_OPCODE_TRUNCATE,        // A length.
  CGPU_OPCODE_UTIME,           // Whether times are given, and the two times.
  CGPU_OPCODE_READLINK,        // A limit. Replies with bytes, and their count.
  CGPU_OPCODE_REALPATH,        // A limit. Replies with a string, and its size.
  CGPU_OPCODE_UNLINK,
  CGPU_OPCODE_RMDIR,
  CGPU_OPCODE_CHDIR,
  CGPU_OPCODE_LINK, // Whether the link is symbolic. It has a second path.

  CGPU_OPCODE_SETENV,   // Whether to overwrite; a name and a value.
  CGPU_OPCODE_UNSETENV, // A name.
  CGPU_OPCODE_CLEARENV,
  CGPU_OPCODE_GETCWD, // A limit. Replies with a string, and its size.
  CGPU_OPCODE_UMASK,  // A mode.
  CGPU_OPCODE_GETPID,
  CGPU_OPCODE_GETENTROPY,   // A count up to CGPU_SLOT_BYTES. Replies with so many bytes.
  CGPU_OPCODE_CLOCK_GETRES, // A clock. Gives nanoseconds.
  CGPU_OPCODES
};

// In place of a reply's value: there is no input yet, or no room for the reply. Ask again.
enum { CGPU_REPLY_AGAIN = -2 };

// A descriptor is a place in the host's table, and not one of the host's own.
enum { CGPU_DESCRIPTORS = 4096 };

// The flags of `open` that Linux does not give the same values on every processor.
enum { CGPU_OPEN_DIRECTORY = 0200000, CGPU_OPEN_NOFOLLOW = 0400000 };

struct cgpu_call {
  int64_t first, second, third;
};

struct cgpu_status {
  uint64_t device, inode, special_device;
  int64_t size, blocks;
  // Of the last access, modification and change.
  int64_t seconds[3];
  uint32_t nanoseconds[3];
  uint32_t mode, links, user, group, block_size;
};

_Static_assert(sizeof(struct cgpu_status) <= CGPU_SLOT_BYTES, "a slot has room for the reply");

// What the device has yet to read back from a memory stream: bytes [start, end). `size` is
// open_memstream's.
struct cgpu_changes {
  int64_t start, end, size;
};

// No read waits for input, so any may give nothing and have to be repeated.
enum cgpu_read_mode {
  CGPU_READ_BLOCK,
  CGPU_READ_LINE,     // Stops after a newline.
  CGPU_READ_BUFFERED, // Goes past the first byte only as far as the host has read already.
};

struct cgpu_read {
  uint64_t limit, mode;
};

struct cgpu_seek {
  int64_t offset, origin;
};

struct cgpu_failure {
  uint32_t block[3], thread[3];
  uint32_t line;
};

enum cgpu_ending { CGPU_CONTINUES, CGPU_ENDS, CGPU_ENDS_AND_WAITS };

// The next three are aligned so that each 16 bytes cross the bus in one piece.
struct cgpu_part {
  _Alignas(16) uint64_t message; // The ticket of the message's first part.
  uint32_t stream;
  uint16_t length;
  uint8_t opcode, ending;
};

struct cgpu_reply {
  _Alignas(16) int64_t value; // -1 after a failure, unless some of the work was done.
  uint32_t offset;            // In the channel, of the bytes that were read.
  uint16_t length;            // Of those bytes.
  uint16_t error;             // A value for errno, or 0.
};

typedef uint64_t cgpu_word_pair __attribute__((vector_size(16), may_alias));

// One part of a message. Ticket t uses slot t % CGPU_CHANNEL_SLOTS.
struct cgpu_slot {
  uint64_t stamp;    // The ticket plus one, written last; 0 once the device has taken the reply.
  uint64_t answered; // The ticket plus one, written by the host after the reply.
  union {
    struct cgpu_part part;
    struct cgpu_reply reply;
  };
  cgpu_word_pair pairs[CGPU_SLOT_BYTES / sizeof(cgpu_word_pair)];
};

struct cgpu_channel {
  // These two keep their places in every version.
  uint64_t host_version;
  uint64_t device_version;

  uint64_t released;        // The host is done with every ticket below this.
  uint64_t output_error;    // The errno of the first write to stdout that failed, or 0.
  uint64_t host_streams[3]; // The host's own stdin, stdout and stderr, as pointers.
  _Alignas(128) struct cgpu_slot slots[CGPU_CHANNEL_SLOTS];
  unsigned char read_buffers[CGPU_READ_BUFFERS][CGPU_READ_BUFFER_BYTES];
  char variables[CGPU_VARIABLE_BYTES]; // The strings that getenv has returned.
};

#endif
