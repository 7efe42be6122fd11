// An object's first word holds its class, its retain count and a few flags.
//
// flags: -fno-objc-arc

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#define ISA_MASK 0x00007ffffffffff8

struct Isa {
    uint64_t nonpointer : 1;
    uint64_t has_assoc : 1;
    uint64_t has_cxx_dtor : 1;
    uint64_t shiftcls : 44;
    uint64_t magic : 6;
    uint64_t weakly_referenced : 1;
    uint64_t unused : 1;
    uint64_t has_sidetable_rc : 1;
    uint64_t extra_rc : 8;
};

static void show(const char *when, id object) {
    struct Isa isa = *(struct Isa *)object;
    printf("%-12s nonpointer %d  magic %#x  assoc %d  weak %d  side table %d  count %d\n", when,
           isa.nonpointer, isa.magic, isa.has_assoc, isa.weakly_referenced, isa.has_sidetable_rc,
           isa.extra_rc);
}

int main(void) {
    NSObject *object = [[NSObject alloc] init];
    printf("isa & ISA_MASK is %s\n", class_getName((Class)(*(uintptr_t *)object & ISA_MASK)));
    show("fresh", object);

    [object retain];
    show("retained", object);

    objc_setAssociatedObject(object, "key", @"value", OBJC_ASSOCIATION_RETAIN);
    show("associated", object);

    id weak = nil;
    objc_storeWeak(&weak, object);
    show("weakly held", object);

    // The count has 8 bits. At 256, half of it moves to a side table.
    while ([object retainCount] < 256) {
        [object retain];
    }
    show("count of 256", object);
}
