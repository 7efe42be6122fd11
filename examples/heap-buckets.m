// The rounding to 16 is the heap's doing, not the runtime's: plain C sees it too.
//
// skip: asan (the sanitizer's allocator has other sizes)

#import <malloc/malloc.h>
#import <stdio.h>
#import <stdlib.h>

int main(void) {
    size_t requests[] = {1, 16, 17, 21, 40, 130, 256};
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        void *memory = calloc(1, requests[i]);
        printf("calloc(1, %zu) gives %zu bytes\n", requests[i], malloc_size(memory));
        free(memory);
    }

    int local = 0;
    printf("a pointer outside the heap has size %zu\n", malloc_size(&local));
}
