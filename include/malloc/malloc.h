// The sizes of blocks on the heap.

#ifndef ISAKIT_MALLOC_MALLOC_H
#define ISAKIT_MALLOC_MALLOC_H

#include <stddef.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The number of usable bytes in the block or object at `pointer`: a multiple of 16, and up to 256 the
/// least one that holds what was asked for. It is 0 for a freed block, and for an address outside the heap.
///
/// Under a sanitizer or Valgrind, or in a library loaded by `dlopen`, another allocator owns the heap, and
/// this is the size that it reports.
size_t malloc_size(const void *pointer);

/// The size of the block that `malloc(size)` gives.
size_t malloc_good_size(size_t size);

#ifdef __cplusplus
}
#endif

#endif
