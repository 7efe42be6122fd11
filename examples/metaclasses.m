// An instance's class holds its methods. A class is an object too, and its class is its metaclass.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Person : NSObject
@end

@implementation Person
@end

static void printClass(Class cls) {
    printf("%s%s", class_getName(cls), class_isMetaClass(cls) ? " (meta)" : "");
}

static void follow(const char *title, Class cls, Class (*next)(Class)) {
    printf("%s: ", title);
    for (int step = 0; step < 3; step++) {
        printClass(cls);
        printf(" -> ");
        cls = next(cls);
    }
    printClass(cls);
    printf("\n");
}

static Class isaOf(Class cls) {
    return object_getClass(cls);
}

int main(void) {
    Person *person = [[Person alloc] init];
    BOOL same = [person class] == [Person class] && [Person class] == object_getClass(person);
    printf("three ways to ask give one class: %s\n", same ? "yes" : "no");

    // Every metaclass's isa is the root metaclass, even its own.
    follow("isa", [Person class], isaOf);
    // The root metaclass inherits from the root class.
    follow("superclass", object_getClass([Person class]), class_getSuperclass);
}
