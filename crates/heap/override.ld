/* Makes the heap the process's malloc. Give this file to the linker as an input, beside the static
   library. Leave it out under -fsanitize, where it would silently displace the sanitizer's malloc. */

EXTERN(isakit_heap_malloc)
EXTERN(isakit_heap_calloc)
EXTERN(isakit_heap_realloc)
EXTERN(isakit_heap_reallocarray)
EXTERN(isakit_heap_free)
EXTERN(isakit_heap_free_sized)
EXTERN(isakit_heap_free_aligned_sized)
EXTERN(isakit_heap_memalign)
EXTERN(isakit_heap_aligned_alloc)
EXTERN(isakit_heap_posix_memalign)
EXTERN(isakit_heap_valloc)
EXTERN(isakit_heap_pvalloc)
EXTERN(isakit_heap_malloc_usable_size)
EXTERN(isakit_heap_malloc_trim)

malloc = isakit_heap_malloc;
calloc = isakit_heap_calloc;
realloc = isakit_heap_realloc;
reallocarray = isakit_heap_reallocarray;
free = isakit_heap_free;
free_sized = isakit_heap_free_sized;
free_aligned_sized = isakit_heap_free_aligned_sized;
memalign = isakit_heap_memalign;
aligned_alloc = isakit_heap_aligned_alloc;
posix_memalign = isakit_heap_posix_memalign;
valloc = isakit_heap_valloc;
pvalloc = isakit_heap_pvalloc;
malloc_usable_size = isakit_heap_malloc_usable_size;
malloc_trim = isakit_heap_malloc_trim;
