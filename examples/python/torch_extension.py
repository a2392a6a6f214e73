"""A PyTorch extension that parses each row of a tensor of bytes."""

import cgpu
import torch
from torch.utils.cpp_extension import load_inline

SOURCE = r"""
#include <c10/cuda/CUDAStream.h>
#include <stdlib.h>

__global__ void parse_rows(const char *text, long width, long rows, double *numbers) {
  long row = blockIdx.x * (long)blockDim.x + threadIdx.x;
  if (row < rows)
    numbers[row] = strtod(text + row * width, NULL);
}

torch::Tensor parse(torch::Tensor text) {
  long rows = text.size(0);
  torch::Tensor numbers = torch::empty({rows}, text.options().dtype(torch::kFloat64));
  parse_rows<<<rows / 256 + 1, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      (const char *)text.data_ptr<uint8_t>(), text.stride(0), rows, numbers.data_ptr<double>());
  return numbers;
}
"""


def main() -> None:
    extension = load_inline(
        "parsing",
        cpp_sources="torch::Tensor parse(torch::Tensor text);",
        cuda_sources=SOURCE,
        functions=["parse"],
        extra_include_paths=[cgpu.include_dir()],
    )
    rows = [list(row.ljust(16, b"\0")) for row in [b"0.1", b"-2.5e3", b"0x1p-2"]]
    print(extension.parse(torch.tensor(rows, dtype=torch.uint8, device="cuda")).tolist())


if __name__ == "__main__":
    main()
