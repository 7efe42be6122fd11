// Adds a Mac's calls to the system's <stdlib.h>.

#pragma clang system_header

#include_next <stdlib.h>

__BEGIN_DECLS
const char *getprogname(void);

/// As `realloc`, but frees the block if it fails.
void *reallocf(void *pointer, size_t size);

#ifdef __BLOCKS__
void qsort_b(void *items, size_t count, size_t size, int (^compare)(const void *, const void *));
void *bsearch_b(const void *key, const void *items, size_t count, size_t size,
                int (^compare)(const void *, const void *));
#endif
__END_DECLS
