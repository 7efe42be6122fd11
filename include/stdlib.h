// Adds a Mac's calls to the system's <stdlib.h>.

#pragma clang system_header

#include_next <stdlib.h>

__BEGIN_DECLS
const char *getprogname(void);
__END_DECLS
