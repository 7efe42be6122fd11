// An object's memory, word by word, as `x/3xg` shows it in a debugger.

#import <Foundation/Foundation.h>

@interface Person : NSObject {
  @public
    NSString *_name;
    int _age;
    char _grade;
}
@end

@implementation Person
@end

int main(void) {
    NSObject *plain = [[NSObject alloc] init];
    uint64_t *words = (__bridge void *)plain;
    printf("NSObject's spare word: 0x%016lx\n", words[1]);

    Person *person = [[Person alloc] init];
    person->_age = 18;
    person->_grade = 'a';
    words = (__bridge void *)person;
    printf("_name, never set:      0x%016lx\n", words[1]);
    // The int and the char share a word, low bytes first: 0x12 is 18, and 0x61 is 'a'.
    printf("_age and _grade:       0x%016lx\n", words[2]);
}
