// The loaded images. The program is image 0. They are ELF, so there are no Mach-O headers to ask for.

#pragma once

#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

uint32_t _dyld_image_count(void);
const char *_dyld_get_image_name(uint32_t index);
intptr_t _dyld_get_image_vmaddr_slide(uint32_t index);

/// Gives -1, and the size that is needed, if the path does not fit.
int _NSGetExecutablePath(char *path, uint32_t *size);

__END_DECLS
