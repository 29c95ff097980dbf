"""The networks on a CPU, with neither torch nor BLAS.

`Network` is run once on symbols, which records each operation on a tape. One kernel plays the tape for sixteen heroes
at a time, so that all their numbers stay in the cache. Gradients are further entries on the same tape.
"""
