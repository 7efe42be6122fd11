// With this switch an isa is simply the class's address, as it was in older simulators.
//
// env: OBJC_DISABLE_NONPOINTER_ISA=YES
// stdout: isa +0x[0-9a-f]+
// stdout: the isa is the class pointer

#import <Foundation/Foundation.h>

int main(void) {
    NSObject *object = [[NSObject alloc] init];
    void *isa = *(void **)(__bridge void *)object;
    void *cls = (__bridge void *)[object class];
    printf("isa   %p\nclass %p\n", isa, cls);
    puts(isa == cls ? "the isa is the class pointer"
                    : "the isa is packed; try OBJC_DISABLE_NONPOINTER_ISA=YES");
}
