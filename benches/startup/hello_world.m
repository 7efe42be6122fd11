// Makes an object in a pool, and prints a line.

#include "portable.h"

int main(void) {
    POOL_BEGIN
    id object = [[[NSObject alloc] init] autorelease];
    printf("Hello from %s\n", object_getClassName(object));
    POOL_END
}
