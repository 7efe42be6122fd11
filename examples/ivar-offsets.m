// An ivar lies at the object's address plus its offset, and a superclass's ivars come first.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Animal : NSObject {
  @public
    int _age;
}
@property (copy) NSString *name;
@end

@implementation Animal
@end

@interface Dog : Animal {
  @public
    int _tricks;
}
@property (copy) NSString *owner;
@end

@implementation Dog
@end

static void listIvars(Class cls) {
    unsigned count;
    Ivar *ivars = class_copyIvarList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
        printf("%s.%s is at offset %td\n", class_getName(cls), ivar_getName(ivars[i]),
               ivar_getOffset(ivars[i]));
    }
    free(ivars);
}

int main(void) {
    listIvars([NSObject class]);
    listIvars([Animal class]);
    listIvars([Dog class]);

    Dog *dog = [[Dog alloc] init];
    char *start = (__bridge void *)dog;
    printf("&dog->_age is dog + %td\n", (char *)&dog->_age - start);
    printf("&dog->_tricks is dog + %td\n", (char *)&dog->_tricks - start);
}
