// An object is a C struct: its superclass's struct, followed by its own ivars.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Person : NSObject {
  @public
    int _number, _age, _height;
}
@end

@implementation Person
@end

struct NSObject_IMPL {
    Class isa;
};

struct Person_IMPL {
    struct NSObject_IMPL NSObject_IVARS;
    int _number, _age, _height;
};

int main(void) {
    Person *person = [[Person alloc] init];
    person->_number = 4;
    person->_age = 5;

    struct Person_IMPL *fields = (__bridge struct Person_IMPL *)person;
    printf("read through the struct: number %d, age %d\n", fields->_number, fields->_age);
    fields->_height = 180;
    printf("written through the struct: height %d\n", person->_height);
    printf("sizeof %zu, class_getInstanceSize %zu\n", sizeof *fields, class_getInstanceSize([Person class]));
}
