// Where things live: code, constants, statics, the heap and the stack.
//
// stdout: a heap object lies below the stack
// skip: asan (the sanitizer moves locals off the stack)

#import <Foundation/Foundation.h>

static int counter = 1;

int main(void) {
    NSObject *object = [[NSObject alloc] init];
    printf("code      %p\n", (void *)main);
    printf("constant  %p\n", "text");
    printf("static    %p\n", (void *)&counter);
    printf("heap      %p\n", (__bridge void *)object);
    printf("stack     %p\n", (void *)&object);
    printf("a heap object lies %s the stack\n", (uintptr_t)object < (uintptr_t)&object ? "below" : "above");
}
