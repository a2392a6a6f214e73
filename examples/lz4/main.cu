// The host's lz4 compresses blocks of text, and each thread of a kernel decompresses one of them.
// docs/own-libraries.md builds it, as CUDA or as HIP.
#include <cstdio>
#include <cstring>
#include <lz4.h>

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define RUNTIME(name) hip##name
#else
#define RUNTIME(name) cuda##name
#endif

#ifndef BLOCKS
#define BLOCKS 4096
#endif

constexpr int SIZE = 4096, THREADS = 64;

struct Block {
  char packed[LZ4_COMPRESSBOUND(SIZE)];
  int packed_size;
  char unpacked[SIZE];
  int unpacked_size;
};

__global__ void decompress(Block *blocks) {
  unsigned index = (blockIdx.x * blockDim.x) + threadIdx.x;
  if (index >= BLOCKS)
    return;
  Block &own = blocks[index];
  own.unpacked_size = LZ4_decompress_safe(own.packed, own.unpacked, own.packed_size, SIZE);
}

// Lines of a log. No two blocks have the same text, and their lengths differ.
static int write_text(char *text, int index) {
  int size = 0;
  for (int line = 0; line < 60 + (index % 20); line++)
    size += std::snprintf(text + size, SIZE - size, "sensor %d, reading %d: %d millivolts\n", index,
                          line, (index + 1) * line * line % 997);
  return size;
}

static int failed() {
  std::fprintf(stderr, "%s\n", RUNTIME(GetErrorString)(RUNTIME(GetLastError)()));
  return 1;
}

int main() {
  Block *blocks = nullptr;
  if (RUNTIME(MallocManaged)(&blocks, BLOCKS * sizeof *blocks))
    return failed();
  std::memset(blocks, 0, BLOCKS * sizeof *blocks);
  char text[SIZE];
  for (int index = 0; index < BLOCKS; index++) {
    Block &block = blocks[index];
    int size = write_text(text, index);
    block.packed_size = LZ4_compress_default(text, block.packed, size, sizeof block.packed);
  }

  decompress<<<(BLOCKS + THREADS - 1) / THREADS, THREADS>>>(blocks);
  if (RUNTIME(PeekAtLastError)() || RUNTIME(DeviceSynchronize)())
    return failed();

  int right = 0;
  for (int index = 0; index < BLOCKS; index++) {
    const Block &block = blocks[index];
    int size = write_text(text, index);
    right += block.unpacked_size == size && std::memcmp(block.unpacked, text, size) == 0;
  }
  std::printf("%d of %d blocks came back whole\n", right, BLOCKS);
  return right != BLOCKS;
}
