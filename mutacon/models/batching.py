"""Runs a model over inputs of uneven length, in batches that fit."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from mutacon.core.terminal import warn
from mutacon.errors import MutaConError

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

# Only CUDA's allocator has a class for this. MPS, cuBLAS and the CPU's have only their words.
_OUT_OF_MEMORY = ("out of memory", "CUBLAS_STATUS_ALLOC_FAILED", "can't allocate memory")


class Batcher(Generic[ItemT]):
    """Holds a budget of tokens a batch, padding included, and halves it when memory runs out."""

    def __init__(self, tokens: int) -> None:
        self.tokens = tokens

    def run(
        self, lengths: Mapping[ItemT, int], forward: Callable[[list[ItemT]], Sequence[ResultT]]
    ) -> Iterator[dict[ItemT, ResultT]]:
        """Yield each batch's results. The longest go first, so that memory fails early."""
        items = sorted(lengths, key=lengths.__getitem__, reverse=True)
        done = 0
        while done < len(items):
            width = max(1, lengths[items[done]])
            batch = items[done : done + max(1, self.tokens // width)]
            try:
                results = forward(batch)
            except RuntimeError as error:
                if not any(words in str(error) for words in _OUT_OF_MEMORY):
                    raise
                if len(batch) == 1:
                    raise MutaConError(
                        f"The device runs out of memory on one input of {width} tokens. "
                        "Free its memory, choose a smaller model, or set device=cpu."
                    ) from error
                self.tokens = len(batch) * width // 2
                warn(f"Out of memory; going on with batches of {self.tokens} tokens.")
                continue
            yield dict(zip(batch, results, strict=True))
            done += len(batch)
