// Doing something very many times leaves no memory behind.
//
// skip: asan (the sanitizer holds on to freed memory)

#import <objc/NSObject.h>
#import <objc/runtime.h>
#import "parallel.h"

@interface Thing : NSObject
@end
@implementation Thing
- (int)one {
    return 1;
}
- (int)two {
    return 2;
}
@end

static long residentBytes(void) {
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK_EQUAL(fscanf(file, "%*d %ld", &pages), 1);
    fclose(file);
    return pages * getpagesize();
}

static void staysFlat(const char *what, long count, void (^step)(long i)) {
    long before = 0;
    for (long i = 0; i < count; i++) {
        if (i == count / 10) {
            before = residentBytes();
        }
        step(i);
    }
    long growth = residentBytes() - before;
    if (growth > 512 * 1024) {
        CHECK_FAIL("%ld %s left %ld bytes", count, what, growth);
    }
}

// With a second thread, the runtime must allow for readers that it cannot see.
static void *idle(__unused void *argument) {
    pause();
    return NULL;
}

static void checkSwizzles(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, idle, NULL);
    Thing *thing = [Thing new];
    Method one = class_getInstanceMethod([Thing class], @selector(one));
    Method two = class_getInstanceMethod([Thing class], @selector(two));
    staysFlat("swizzles", 1000000, ^(long i) {
        method_exchangeImplementations(one, two);
        CHECK_EQUAL([thing one], i % 2 ? 1 : 2);
    });
}

static void checkSynchronizedObjects(void) {
    enum {
        Count = 1000000
    };
    __strong id *objects = (__strong id *)calloc(Count, sizeof(id));
    for (long i = 0; i < Count; i++) {
        objects[i] = [NSObject new];
    }
    staysFlat("locks", Count, ^(long i) {
        @synchronized(objects[i]) {
        }
    });
}

static void checkClassPairs(void) {
    IMP imp = class_getMethodImplementation([Thing class], @selector(one));
    staysFlat("class pairs", 100000, ^(long i) {
        char name[30];
        snprintf(name, sizeof name, "Made%ld", i);
        Class cls = objc_allocateClassPair([Thing class], name, 0);
        class_addIvar(cls, "extra", 8, 3, "q");
        class_addMethod(cls, @selector(two), imp, "i@:");
        class_addProperty(cls, "extra", &(objc_property_attribute_t){"T", "q"}, 1);
        class_addProtocol(cls, @protocol(NSObject));
        objc_registerClassPair(cls);
        CHECK_EQUAL([(Thing *)[cls new] two], 1);
        objc_disposeClassPair(cls);
    });
}

static void checkSideTables(void) {
    staysFlat("weak references and associations", 200000, ^(__unused long i) {
        id object = [NSObject new];
        __weak id weak = object;
        objc_setAssociatedObject(weak, "key", [NSObject new], OBJC_ASSOCIATION_RETAIN);
    });
}

static void checkThreads(void) {
    staysFlat("threads", 500, ^(__unused long i) {
        onAnotherThread(^{
            __autoreleasing id object = [NSObject new];
            @synchronized(object) {
            }
        });
    });
}

int main(void) {
    checkSwizzles();
    checkSynchronizedObjects();
    checkClassPairs();
    checkSideTables();
    checkThreads();
}
