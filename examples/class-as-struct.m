// A class is a struct too. Casting it to a look-alike leads to what the compiler recorded about it.

#import <Foundation/Foundation.h>

#define FAST_DATA_MASK 0x00007ffffffffff8

struct class_ro {
    uint32_t flags, instanceStart, instanceSize, reserved;
    const uint8_t *ivarLayout;
    const char *name;
};

struct class_rw {
    uint32_t flags, reserved;
    const struct class_ro *ro;
};

struct class_object {
    struct class_object *isa, *superclass;
    void *cache[2];
    uintptr_t bits;
};

static const struct class_ro *readOnlyData(const struct class_object *cls) {
    return ((struct class_rw *)(cls->bits & FAST_DATA_MASK))->ro;
}

@interface Person : NSObject
@property NSString *name;
@property int age;
@end

@implementation Person
@end

int main(void) {
    struct class_object *person = (__bridge void *)[Person class];
    const struct class_ro *ro = readOnlyData(person);
    printf("%s: ivars from byte %u to byte %u\n", ro->name, ro->instanceStart, ro->instanceSize);
    printf("its superclass is %s\n", readOnlyData(person->superclass)->name);

    // The lowest flag marks a metaclass.
    const struct class_ro *meta = readOnlyData(person->isa);
    printf("its isa is also named %s; metaclass flag %u, against %u\n", meta->name, meta->flags & 1,
           ro->flags & 1);
}
