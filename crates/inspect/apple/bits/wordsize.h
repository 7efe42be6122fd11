// Lets glibc's headers size their types for a processor that they were not installed for.

#define __WORDSIZE __POINTER_WIDTH__
#define __WORDSIZE32_SIZE_ULONG 1
#define __WORDSIZE32_PTRDIFF_LONG 0
#define __WORDSIZE_TIME64_COMPAT32 0
