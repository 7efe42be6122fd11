// Passes blocks between the runtime and the process's malloc, and prints the sizes of two objects.

#import <objc/NSObject.h>
#import <objc/runtime.h>

#include <malloc/malloc.h>

#include "check.h"

@interface Triple : NSObject {
  @public
    int first;
    int second;
    int third;
}
@end

@implementation Triple
@end

static _Alignas(16) char a_static[32];

int main(int count, char **arguments) {
    const char *request = count > 1 ? arguments[1] : "";
    if (strcmp(request, "print-path") == 0) {
        fputs(realpath("/proc/self/exe", NULL), stdout);
        return 0;
    }

    free(class_createInstance([Triple class], 1000));
    free(realloc(class_copyIvarList([Triple class], NULL), 1000));
    object_dispose(objc_constructInstance([Triple class], calloc(1, 32)));
    free(reallocarray(aligned_alloc(64, 64), 10, 10));

    _Alignas(16) char a_local[32] = {0};
    CHECK_EQUAL(malloc_size(a_local), 0);
    CHECK_EQUAL(malloc_size(a_static), 0);
    CHECK_EQUAL(malloc_size(NULL), 0);
    CHECK(malloc_size(calloc(1, 21)) >= 21);

    Triple *triple = [Triple new];
    printf("%zu %zu\n", malloc_size([NSObject new]), malloc_size(triple));
    [triple release];
    return strcmp(request, "use-after-free") == 0 ? triple->third : 0;
}
